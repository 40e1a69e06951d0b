/** A page cannot know of a limit. */
export const freeAddressSpace = (): number => Number.POSITIVE_INFINITY;

import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, type Window } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";

/** Each phase is a kernel of its own. */
const MAX_PHASES = 16;

/** Along one dimension, the outputs whose positions leave one remainder by the base dilation. */
interface Phase {
  readonly firstTap: number;
  readonly taps: number;
  /** Where the first of these outputs starts to read the undilated input. */
  readonly start: number;
}

function phasesOf({ size, baseDilation: step, paddingLow }: Window[number]): Phase[] {
  return Array.from({ length: step }, (_, phase) => {
    const start = Math.ceil((phase - paddingLow) / step);
    const firstTap = start * step + paddingLow - phase;
    return { firstTap, taps: Math.max(0, Math.ceil((size - firstTap) / step)), start };
  });
}

export function hasPhases({ window, operands, shape }: Instruction<"convolution">): boolean {
  const count = elementCount(window.map(({ baseDilation }) => baseDilation));
  return (
    count > 1 &&
    count <= MAX_PHASES &&
    window.every(({ stride, windowDilation }) => stride === 1 && windowDilation === 1) &&
    [shape, ...operands.map((operand) => operand.shape)].every(
      (of) => of.kind === "array" && !of.dimensions.includes(0),
    )
  );
}

/**
 * A transposed convolution, channels-last, as a plain one for each phase of its outputs, so that the holes of the dilation
 * are never multiplied. `convolve` makes a plain one, and `pixels` is the size of the result's image.
 */
export function convolveByPhase(
  builder: ComputationBuilder,
  [input, kernel]: readonly Instruction[],
  window: Window,
  pixels: readonly number[],
  convolve: (input: Instruction, kernel: Instruction) => Instruction,
): Instruction {
  const [images, ...inputSizes] = dimensionsOf(input);
  const [channels, kernelSizes] = [inputSizes[window.length], dimensionsOf(kernel)];
  const outputs = kernelSizes[window.length + 1];
  const steps = window.map(({ baseDilation }) => baseDilation);
  const counts = pixels.map((size, i) => Math.ceil(size / steps[i]));
  const phases = window.map(phasesOf);
  const endOf = ({ start, taps }: Phase, i: number): number => start + counts[i] + taps - 1;

  const edges = phases.map((list, i) => ({
    low: Math.max(0, -list[0].start),
    high: Math.max(0, ...list.map((phase) => endOf(phase, i) - inputSizes[i])),
    interior: 0,
  }));
  const none = { low: 0, high: 0, interior: 0 };
  const padded = builder.pad(input, builder.splat(dtypeOf(input), [], 0), [none, ...edges, none]);

  const phaseResult = (part: readonly Phase[]): Instruction => {
    if (part.some(({ taps }) => taps === 0)) return builder.splat(dtypeOf(input), [images, ...counts, outputs], 0);
    return convolve(
      builder.slice(
        padded,
        [0, ...part.map(({ start }, i) => start + edges[i].low), 0],
        [images, ...part.map((phase, i) => endOf(phase, i) + edges[i].low), channels],
      ),
      builder.slice(kernel, [...part.map(({ firstTap }) => firstTap), 0, 0], kernelSizes, [...steps, 1, 1]),
    );
  };
  // Each dimension of the image is followed by one for its phase.
  const weave = (outer: readonly Phase[]): Instruction =>
    outer.length === phases.length
      ? builder.reshape(phaseResult(outer), [images, ...counts.flatMap((count) => [count, 1]), outputs])
      : builder.concatenate(
          phases[outer.length].map((phase) => weave([...outer, phase])),
          2 * outer.length + 2,
        );
  const whole = builder.reshape(weave([]), [images, ...counts.map((count, i) => count * steps[i]), outputs]);
  return builder.slice(
    whole,
    dimensionsOf(whole).map(() => 0),
    [images, ...pixels, outputs],
  );
}

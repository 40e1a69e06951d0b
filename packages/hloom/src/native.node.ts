export const importNative = (): Promise<typeof import("@hloom/backend-native")> => import("@hloom/backend-native");

// Finds something to run shaders on, for the tests and the benchmark.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const DRIVER_FILE = "vk_swiftshader_icd.json";
/** Debian's `chromium` on the PATH is a script, and the rest of it lies here. */
const DEBIAN_FOLDER = "/usr/lib/chromium";

/** `HLOOM_CHROMIUM`, or the first on the PATH. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.HLOOM_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** The file that tells the Vulkan loader of Chromium's software driver. */
export function findSwiftShader() {
  const chromium = findChromium();
  const folders = [DEBIAN_FOLDER, ...(chromium && existsSync(chromium) ? [dirname(realpathSync(chromium))] : [])];
  return folders.map((folder) => join(folder, DRIVER_FILE)).find((path) => existsSync(path));
}

/** In a process of its own, since the Vulkan loader reads its settings once, and warns when it finds no driver. */
function hasAdapter() {
  const probe = `const gpu = (await import("webgpu")).create([]); process.exit((await gpu.requestAdapter()) ? 0 : 1);`;
  const cwd = fileURLToPath(new URL("../../packages/backend-webgpu", import.meta.url));
  return spawnSync(process.execPath, ["--input-type=module", "-e", probe], { cwd, timeout: 30_000 }).status === 0;
}

/** Tells whether Dawn has an adapter, after pointing it at Chromium's SwiftShader if it had none. */
export function prepareAdapter() {
  process.env.XDG_RUNTIME_DIR ??= tmpdir();
  if (hasAdapter()) return true;
  if (process.env.VK_ICD_FILENAMES) return false;
  const driver = findSwiftShader();
  if (!driver) return false;
  process.env.VK_ICD_FILENAMES = driver;
  return hasAdapter();
}

/** Vitest's global set-up. The tests inherit the environment. */
export function setup() {
  if (prepareAdapter()) return;
  process.env.HLOOM_TEST_NO_ADAPTER =
    "There is no WebGPU adapter. Install Debian's chromium, or set VK_ICD_FILENAMES to a Vulkan driver's file.";
  console.warn(`${process.env.HLOOM_TEST_NO_ADAPTER} The tests that need one ${process.env.CI ? "fail" : "skip"}.`);
}

import { expect, test } from "vitest";
import { publishedManifest, ROOT, readManifest, readPackages, withDependencies } from "../../config/manifests.mjs";

const root = readManifest(ROOT);
const packages = readPackages();

test("the root, which a git URL installs, has the umbrella's entries and command", () => {
  const { exports, bin } = publishedManifest(packages.get("hloom").manifest);
  const moved = JSON.stringify({ exports, bin }).replaceAll(':"./', ':"./dist/hloom/');
  expect({ exports: root.exports, bin: root.bin }).toEqual(JSON.parse(moved));
});

test.each(["dependencies", "optionalDependencies"])(
  "the root's %s are those of the packages that it holds",
  (field) => {
    const needed = withDependencies("hloom")
      .flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))
      .filter(([name]) => !packages.has(name));
    expect(new Set(Object.entries(root[field]).map(String))).toEqual(new Set(needed.map(String)));
  },
);

test.each([...packages.keys()])("%s is public ESM for Node 20, under the project's licence", (name) =>
  expect(packages.get(name).manifest).toMatchObject({
    type: "module",
    license: root.license,
    engines: root.engines,
    sideEffects: expect.anything(),
    publishConfig: { access: "public" },
  }),
);

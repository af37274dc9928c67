// Bundles the client into the folder named on the command line, with the licence of everything that went in.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const outdir = process.argv[2];
const listed = (pattern) => (existsSync(outdir) ? readdirSync(outdir) : []).filter((file) => pattern.test(file));
for (const file of listed(/\.js(\.gz)?$/)) rmSync(join(outdir, file));

// esbuild makes a chunk for each set of pages that share a module, and the first load would need dozens of them.
// So every later page is made to import the whole client, whose modules then all belong to one set.
const oneSharedChunk = {
  name: "one-shared-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      if (kind !== "dynamic-import") return;
      return { namespace: "page", path: relative(".", join(resolveDir, path)).replaceAll(sep, "/") };
    });
    bundler.onLoad({ namespace: "page", filter: /./ }, ({ path }) => ({
      contents: `import "./src/main"; export * from "./${path}";`,
      resolveDir: resolve("."),
    }));
  },
};

// `import()` makes a script of its own. What that shares with the first script goes into `chunk-HASH.js`.
const { metafile } = await build({
  entryPoints: { hall: "src/main.tsx", style: "src/style/index.css", icon: "src/style/icon.svg" },
  loader: { ".woff2": "file", ".svg": "copy" },
  outdir,
  bundle: true,
  splitting: true,
  plugins: [oneSharedChunk],
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16"],
  legalComments: "none",
  metafile: true,
});

// The page preloads these, or a browser would ask for them only once it had read the first script.
const first = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === "src/main.tsx");
const needed = first.imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => basename(path));
writeFileSync(join(outdir, "preloads.txt"), [...new Set(needed)].join("\n"));

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
    "\n\n",
  );
});
const own =
  "Tablehall is free software, under GPL-3.0-or-later. Its chess pieces are Colin M. L. Burnett's, as chessground ships them.";
writeFileSync(join(outdir, "licences.txt"), [own, ...notices].join(`\n\n${"=".repeat(80)}\n\n`));

// The web service sends a file's .gz twin to browsers that take it.
for (const file of listed(/\.(js|css)$/)) {
  writeFileSync(join(outdir, `${file}.gz`), gzipSync(readFileSync(join(outdir, file)), { level: 9 }));
}

// usage: node embed.mjs WASM OUTPUT. Writes a module that src/memory.ts can instantiate.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

const packed = deflateRawSync(readFileSync(process.argv[2]), { level: 9, memLevel: 9 });
writeFileSync(process.argv[3], `export const packed = "${packed.toString("base64")}";\n`);

// The worker that turns a workbook or WKT into a plain table. It answers with a file, or with a word for why not.

importScripts("sheets.js");

/** @param {MessageEvent<[File, number]>} event */
self.onmessage = async ({ data: [file, maxBytes] }) => {
  try {
    await wasm_bindgen({ module_or_path: "sheets_bg.wasm" });
    const { table, sheet } = wasm_bindgen.convert(new Uint8Array(await file.arrayBuffer()), maxBytes);
    // The map's title then says which sheet was read.
    const name = sheet ? file.name.replace(/(\.\w+)?$/, (extension) => ` (${sheet})${extension}`) : file.name;
    postMessage(new File([table], name));
  } catch (why) {
    postMessage(String(why));
  }
};

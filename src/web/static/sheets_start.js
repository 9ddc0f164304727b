// The worker that turns a workbook or WKT into a plain table. It answers with a file, or with whether it was too large.

importScripts("sheets.js");

self.onmessage = async ({ data: [file, maxBytes] }) => {
  try {
    await wasm_bindgen({ module_or_path: "sheets_bg.wasm" });
    const table = wasm_bindgen.convert(new Uint8Array(await file.arrayBuffer()), maxBytes);
    postMessage(new File([table], file.name));
  } catch (isTooLarge) {
    postMessage(isTooLarge === true);
  }
};

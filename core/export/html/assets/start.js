// Starts what the page is.

addEventListener("DOMContentLoaded", async () => {
  const kinds = document.body.classList;
  if (kinds.contains("function")) await startFunction();
  else if (kinds.contains("talk")) new Talk();
  else if (kinds.contains("index")) new Index(/** @type {IndexData} */ (await unpack(document)));
});

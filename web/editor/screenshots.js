// Takes the manual's pictures of the editor.
// Usage: node screenshots.js FOLDER
import { Editor } from "./tests/support.js";

async function photograph(example, name, arrange) {
  await Editor.during({ example }, async (editor) => {
    await editor.smoothEdges();
    await arrange(editor);
    await editor.settle();
    await editor.page.mouse.move(0, 0);
    // Thumbnails are painted when the page is idle.
    await editor.page.waitForTimeout(4000);
    await editor.page.screenshot({ path: `${process.argv[2]}/${name}.png` });
  });
}

await photograph("explosion", "editor", async (editor) => {
  await editor.seek(0.42);
  await editor.pane("Outline").getByText("upper_smoke", { exact: true }).first().click();
  const graph = await editor.show("Graph");
  await graph.getByText("Open smoke").click();
});

await photograph("frost_veins", "brush", async (editor) => {
  await editor.seek(2.7);
  await editor.show("Brush");
});

import "@xyflow/react/dist/base.css";
import "./graph.css";

import { ReactFlowProvider } from "@xyflow/react";
import { useMemo } from "react";

import { analysisOf, showText, useEditor } from "../../store";
import { Button } from "../../ui";
import { Canvas } from "./Canvas";
import { starters } from "./Picker";
import { blockAmong, useSubject } from "./subject";
import { Wiring } from "./wiring";

function Empty() {
  const problem = useEditor((state) => state.problems.at(0));
  return (
    <div className="empty graph-empty">
      <p>
        {problem ? problem.message : "A graph paints a surface. Add one, then wire nodes into its colour and alpha."}
      </p>
      {problem ? (
        <Button onClick={() => showText()}>Show the text</Button>
      ) : (
        starters.map(({ label, icon, run }, i) => (
          <Button key={label} icon={icon} look={i ? "plain" : "primary"} onClick={run}>
            {label}
          </Button>
        ))
      )}
    </div>
  );
}

export function Graph() {
  const subject = useSubject();
  const path = useEditor((state) => (subject.path && state.files.has(subject.path) ? subject.path : state.path));
  const analysis = useEditor(() => analysisOf(path));
  const text = useEditor((state) => state.files.get(path)!.state.doc);
  const isLoading = useEditor((state) => state.isLoading);

  const sheet = useMemo(() => {
    const { outline } = analysis;
    const block = blockAmong(outline.statements, subject.block);
    const graph = block && analysis.ask("graph", block.id);
    const problems = (!isLoading && analysis.ask("errors")?.errors) || [];
    return graph && { wiring: new Wiring(path, block.id), text, outline, problems, block, graph };
  }, [path, analysis, text, isLoading, subject.block]);

  if (!sheet) {
    return <Empty />;
  }
  return (
    <ReactFlowProvider key={`${path} ${sheet.block.id}`}>
      <Canvas sheet={sheet} />
    </ReactFlowProvider>
  );
}

// The right half of the dialog: what a job will write, how far it is, and what it wrote.
import { Download, FileCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import { download } from "../../../../src/engine";
import { nameOf } from "../../files/paths";
import type { JobResult } from "../../files/workspace";
import { CodeView } from "../../panes/shader/CodeView";
import { useEditor } from "../../store";
import { Button } from "../../ui";
import { dismiss, type Run, start } from "./running";

const MOST_LISTED = 12;

function ShaderText({ url }: { url: string }) {
  const [code, setCode] = useState("");
  useEffect(() => {
    download(url).then((bytes) => setCode(new TextDecoder().decode(bytes)), Boolean);
  }, [url]);
  return <CodeView label="The result" code={code} />;
}

/** From memory, since the server gives only whole files, in which a browser will not seek. */
function Video({ url }: { url: string }) {
  const [source, setSource] = useState<string>();
  useEffect(() => {
    const copy = download(url).then((bytes) => URL.createObjectURL(new Blob([bytes])));
    copy.then(setSource, Boolean);
    return () => void copy.then((address) => URL.revokeObjectURL(address), Boolean);
  }, [url]);
  return source && <video src={source} aria-label="The result" autoPlay loop muted controls />;
}

function Preview({ result: { files }, output }: { result: JobResult; output: string }) {
  const { path, url } = files.find((file) => file.path === output) ?? files[0]!;
  if (/\.(a?png|gif|webp)$/i.test(path)) {
    return <img src={url} alt="The result" />;
  }
  if (/\.(mp4|webm)$/i.test(path)) {
    return <Video key={url} url={url} />;
  }
  if (!/\.(flwkpack|zip)$/i.test(path)) {
    return <ShaderText url={url} />;
  }
  return (
    <p className="empty">
      <FileCheck />
      {nameOf(path)}
    </p>
  );
}

function Ending({ result: { state, messages, files } }: { result: JobResult }) {
  const isPlayground = useEditor((editor) => editor.workspace.isPlayground);
  const count = files.length === 1 ? "1 file" : `${files.length} files`;
  const summary = {
    done: isPlayground ? "Done. Download it to keep it:" : `Done. Wrote ${count}:`,
    failed: "It failed, and nothing was written.",
    cancelled: "Cancelled. Nothing was written.",
  }[state];
  return (
    <>
      <p className={state}>{summary}</p>
      <div className="finish-files">
        {files.slice(0, MOST_LISTED).map(({ path, url }) => (
          <a key={path} className="button" href={url} download={nameOf(path)} aria-label={`Download ${path}`}>
            <Download />
            {path}
          </a>
        ))}
        {files.length > MOST_LISTED && <span className="dim">and {files.length - MOST_LISTED} more</span>}
      </div>
      {state !== "cancelled" && messages.trim() && <pre tabIndex={0}>{messages.trim()}</pre>}
    </>
  );
}

function Report({ run }: { run: Run }) {
  const { output, companions } = run.order;
  switch (run.step) {
    case "running":
      return (
        <>
          <p>{run.total ? `Frame ${run.done} of ${run.total}` : `Making ${output}…`}</p>
          <progress aria-label="Progress" value={run.done} max={run.total} />
        </>
      );
    case "asking":
      return (
        <div role="alert">
          <p className="asking">
            {run.reason.trim()}. Replace {companions ? `${output} and ${companions}` : "it"}?
          </p>
          <div className="finish-files">
            <Button autoFocus onClick={dismiss}>
              Keep
            </Button>
            <Button onClick={() => void start(run.order, true)}>Replace</Button>
          </div>
        </div>
      );
    case "ended":
      return <Ending result={run.result} />;
  }
}

/** Its children show until there is a result. */
export function Outcome({ run, children }: { run?: Run; children: ReactNode }) {
  const result = run?.step === "ended" && run.result.files.length > 0 && run.result;
  return (
    <div className="finish-outcome">
      <div className="finish-preview">{result ? <Preview result={result} output={run.order.output} /> : children}</div>
      <div className="finish-report" role="status" aria-label="Outcome">
        {run && <Report run={run} />}
      </div>
    </div>
  );
}

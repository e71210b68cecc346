import { Ellipsis, Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

import type { Id, Range } from "../../engine/types";
import { isWithin, useEditor } from "../../store";
import { Button, Menu, type MenuItems, tooltip } from "../../ui";
import { plainDoc, problemsIn } from "./language";

interface Props {
  name: string;
  doc?: string;
  /** It is lit and scrolled to while the selection is in this statement. */
  id?: Id;
  className?: string;
  /** The control has a line of its own. */
  wide?: boolean;
  menu?: MenuItems;
  children: ReactNode;
  /** Under the control: arguments, or errors. */
  below?: ReactNode;
}

export function Row({ name, doc, id, className = "", wide, menu, children, below }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const isSelected = useEditor(({ selection }) => id !== undefined && isWithin(selection, id));
  useEffect(() => {
    if (isSelected) {
      row.current!.scrollIntoView({ block: "nearest" });
    }
  }, [isSelected]);
  return (
    <div
      ref={row}
      className={`property ${className}`}
      role="group"
      aria-label={name}
      data-wide={wide || undefined}
      aria-current={isSelected}
    >
      <span className="property-name" {...tooltip(doc ? `${name}: ${plainDoc(doc)}` : name)}>
        {name}
      </span>
      <div className="property-control">{children}</div>
      {menu && (
        <Menu items={menu}>
          <Button look="quiet" className="icon property-menu" icon={Ellipsis} aria-label={`More for ${name}`} />
        </Menu>
      )}
      <div className="property-below">{below}</div>
    </div>
  );
}

/** Stands for a value that the text does not set here. A click sets it. */
export function Unset({ name, text = "none", onSet }: { name: string; text?: string; onSet: () => void }) {
  return (
    <button type="button" className="unset" aria-label={`Set ${name}`} title={text} onClick={onSet}>
      <code>{text}</code>
      <Plus />
    </button>
  );
}

/** The errors within a range, but for those within `except`, which show their own. */
export function Problems({ range, except = [] }: { range: Range; except?: readonly Range[] }) {
  const problems = useEditor((state) => state.problems);
  const shown = except.flatMap((other) => problemsIn(problems, other));
  return problemsIn(problems, range)
    .filter((problem) => !shown.includes(problem))
    .map(({ message, file }, i) => (
      <p key={i} className="property-problem">
        {file ? `${file}: ${message}` : message}
      </p>
    ));
}

export function Section({ title, open = true, children }: { title: string; open?: boolean; children: ReactNode[] }) {
  return (
    children.length > 0 && (
      <details className="inspector-section" open={open}>
        <summary>{title}</summary>
        {children}
      </details>
    )
  );
}

/** A menu gives the focus back as it closes, so a field that one opens must wait until it has. */
export function afterMenu(open: () => void): void {
  const wait = () => setTimeout(document.querySelector("[role=menu]") ? wait : () => setTimeout(open));
  wait();
}

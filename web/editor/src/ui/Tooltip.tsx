// One tooltip serves the whole page. With one for each control, they took much of the time of every edit.
import { Tooltip as Radix } from "radix-ui";
import { useEffect, useState } from "react";

import { describeKeys } from "./keys";

const DELAY_MILLISECONDS = 500;

/** Props that explain an element when it is hovered or focused. `keys` is a shortcut to show too, such as "Mod-s". */
export function tooltip(text: string, keys?: string) {
  return { "data-tip": text, "data-tip-keys": keys };
}

function useExplained(): HTMLElement | null {
  const [shown, setShown] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let hovered: HTMLElement | null = null;
    const explainedBy = (target: EventTarget | null) =>
      target instanceof Element ? target.closest<HTMLElement>("[data-tip]") : null;
    const show = (element: HTMLElement | null) => (clearTimeout(timer), setShown(element));
    const hover = ({ relatedTarget, target, type, buttons }: PointerEvent) => {
      const element = buttons ? null : explainedBy(type === "pointerout" ? relatedTarget : target);
      if (element !== hovered) {
        hovered = element;
        show(null);
        timer = setTimeout(() => show(element), DELAY_MILLISECONDS);
      }
    };
    addEventListener("pointerover", hover, options);
    addEventListener("pointerout", hover, options);
    const focus = ({ target }: Event) =>
      show(explainedBy(target)?.matches(":focus-visible") ? explainedBy(target) : null);
    addEventListener("focusin", focus, options);
    for (const type of ["focusout", "pointerdown", "keydown", "wheel"]) {
      addEventListener(type, () => show(null), options);
    }
    return () => (listening.abort(), clearTimeout(timer));
  }, []);
  return shown;
}

/** Mounted once. */
export function Tooltips() {
  const element = useExplained();
  if (!element?.isConnected) {
    return null;
  }
  const { left, top, width, height } = element.getBoundingClientRect();
  const { tip, tipKeys } = element.dataset;
  return (
    <Radix.Provider key={tip} disableHoverableContent>
      <Radix.Root open>
        <Radix.Trigger asChild>
          <span style={{ position: "fixed", left, top, width, height, pointerEvents: "none" }} />
        </Radix.Trigger>
        <Radix.Portal>
          <Radix.Content className="tooltip" side="bottom" sideOffset={6} collisionPadding={8}>
            {tip}
            {tipKeys && <kbd>{describeKeys(tipKeys)}</kbd>}
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
    </Radix.Provider>
  );
}

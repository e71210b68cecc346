import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

import { tooltip } from "./Tooltip";

interface Props extends ComponentProps<"button"> {
  icon?: LucideIcon;
  look?: "plain" | "primary" | "quiet";
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function Button({ icon: Icon, look = "plain", pressed, className = "", children, ...rest }: Props) {
  return (
    <button type="button" className={`button ${look} ${className}`} aria-pressed={pressed} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** Its `label` is both its tooltip and its accessible name. */
export function IconButton({
  label,
  keys,
  className = "",
  ...rest
}: Props & { icon: LucideIcon; label: string; keys?: string }) {
  return <Button look="quiet" className={`icon ${className}`} aria-label={label} {...tooltip(label, keys)} {...rest} />;
}

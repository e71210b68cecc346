import { create } from "zustand";
import { persist } from "zustand/middleware";

/** The effect blends with a colour. The checker is behind a transparent picture. */
export const backgrounds = { dark: "#14151a", light: "#d8dbe2", checker: null };

export interface Settings {
  background: keyof typeof backgrounds;
  grid: boolean;
  ball: boolean;
  handles: boolean;
  overdraw: boolean;
  costs: boolean;
  /** Until it is chosen, only with a GPU: four samples a pixel would take most of a software renderer's frame. */
  antialias?: boolean;
}

/** Remembered in the browser. */
export const useSettings = create<Settings>()(
  persist(
    (): Settings => ({ background: "dark", grid: true, ball: false, handles: true, overdraw: false, costs: false }),
    { name: "flarewick viewport" },
  ),
);

export function toggle(name: Exclude<keyof Settings, "background" | "antialias">): void {
  useSettings.setState({ [name]: !useSettings.getState()[name] });
}

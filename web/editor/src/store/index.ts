// All that a pane needs of the store. state.ts describes the state.
export type { Analysis } from "./analysis";
export { compileText } from "./compiling";
export { analysisOf, asOneStep, changeText, edit, editFromStart, redo, undo } from "./documents";
export {
  FRAME_SECONDS,
  playedRange,
  previewParam,
  seek,
  setLoopRange,
  setPlaying,
  setRepeats,
  setSeed,
  setSpeed,
  toggleHiding,
} from "./playback";
export { engine } from "./runtime";
export { openEffect, previewPicture, refreshAsset, save, saveAssets, setUnsavedAsset } from "./saving";
export { isWithin, select, selectedStatement, statementsAround } from "./selection";
export {
  closeDialog,
  effectText,
  getState,
  isUnsaved,
  notify,
  openDialog,
  showText,
  showView,
  type State,
  subscribe,
  useEditor,
  type View,
} from "./state";
export { notePictureStep, startPictureSteps } from "./steps";

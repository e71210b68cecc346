export { Button, IconButton } from "./Button";
export { Dialog } from "./Dialog";
export { followDrag } from "./drag";
export { describeKeys, matchesKeys } from "./keys";
export { ContextMenu, Menu, type MenuItem, type MenuItems, Popover } from "./Menu";
export { listShortcuts } from "./shortcuts";
export { type Tab, Tabs } from "./Tabs";
export { Toolbar } from "./Toolbar";
export { tooltip, Tooltips } from "./Tooltip";

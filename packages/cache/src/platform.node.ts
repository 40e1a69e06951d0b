export { FolderStore as PlatformStore } from "./stores/folder.node.js";

export { IndexedDbStore as PlatformStore } from "./stores/indexed-db.js";

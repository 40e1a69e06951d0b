import { jobs } from "./jobs.js";

globalThis.jobs = jobs;

import { outcomeOf } from "../../../jobs.js";

export const GET = async ({ nextUrl }) => Response.json(await outcomeOf(nextUrl.searchParams.get("job")));

import { serve } from "./serve.browser.js";

serve();

/** Loads the reader's language, and only then the rest, so that any module may translate its words as it is loaded. */

import { language, loadCatalogue } from "./language/catalogue";
import { wanted } from "./language/choice";

loadCatalogue(wanted).then(() => {
  document.documentElement.lang = language;
  return import("./client");
});

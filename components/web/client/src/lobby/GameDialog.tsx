/** The form for any game against anyone. It writes the command that a chat user would type. */

import { useState } from "preact/hooks";
import { typedName } from "../hall/names";
import { askForGame } from "../hall/newGames";
import { situation } from "../hall/situation";
import { gameName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { installed, site } from "../site";
import { Dialog } from "../ui/Dialog";
import type { Fields } from "../ui/form";
import { RequestForm } from "../ui/RequestForm";
import { GameOptions } from "./GameOptions";

const VERBS = {
  // Translators: "the house" is the hall's own bots, as an opponent.
  play: { opponent: t("The house"), submit: tc("verb", "Start") },
  seek: { opponent: t("Anyone"), submit: tc("verb", "Seek") },
  challenge: { opponent: t("By address"), submit: t("Send the challenge") },
  open: { opponent: t("By link"), submit: t("Make the link") },
};

export interface Wish {
  verb: keyof typeof VERBS;
  opponent?: string;
  game?: string;
}

export function GameDialog({ wish, onClose }: { wish: Wish; onClose(): void }) {
  const [verb, setVerb] = useState(wish.verb);
  const [game, setGame] = useState((installed(wish.game ?? "chess") ?? site.games[0])?.name ?? "");
  const isHosting = wish.verb === "open" && wish.game === "poker";
  const verbs = Object.entries(VERBS).filter(([word]) => word !== "play" || word === verb || situation.value?.house);
  async function send(field: Fields, form: HTMLFormElement) {
    const words = [
      verb,
      typedName(field("address")),
      game,
      ...new FormData(form).getAll("word"),
      verb === "open" && "private",
    ];
    await askForGame(words.filter(Boolean).join(" "));
    onClose();
  }
  return (
    <Dialog title={isHosting ? t("Host a poker night") : t("New game")} onClose={onClose}>
      <RequestForm action={isHosting ? t("Open the table") : VERBS[verb].submit} send={send}>
        {isHosting && (
          <p class="muted">{t("The table is private. Once it is open, invite friends by name or by its link.")}</p>
        )}
        <div class="fields">
          {!isHosting && (
            <>
              <label>
                {t("Game")}
                <select value={game} onChange={(event) => setGame(event.currentTarget.value)}>
                  {site.games.map(({ name }) => (
                    <option key={name} value={name}>
                      {capital(gameName(name))}
                    </option>
                  ))}
                </select>
              </label>
              <label>
                {t("Opponent")}
                <select value={verb} onChange={(event) => setVerb(event.currentTarget.value as Wish["verb"])}>
                  {verbs.map(([word, { opponent }]) => (
                    <option key={word} value={word}>
                      {opponent}
                    </option>
                  ))}
                </select>
              </label>
            </>
          )}
          {verb === "challenge" && (
            <label class="wide">
              {t("Their address")}
              <input
                name="address"
                required
                autocapitalize="none"
                placeholder={t("ana@example.net, or a name")}
                defaultValue={wish.opponent}
              />
            </label>
          )}
          <GameOptions key={game} game={game} verb={verb} />
        </div>
      </RequestForm>
    </Dialog>
  );
}

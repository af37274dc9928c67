/** The form that makes a tournament, or edits one. It writes the command that a chat user would type. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inquire } from "../hall/commands";
import { refresh } from "../hall/listings";
import { useLoaded } from "../hall/loading";
import { isGuest } from "../hall/names";
import { may } from "../hall/rights";
import { gameName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { GameOptions } from "../lobby/GameOptions";
import { go, paths } from "../route";
import { site } from "../site";
import { Choice, type Option } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { RequestForm } from "../ui/RequestForm";
import { me } from "../xmpp/link";
import { Pace, Size, Start } from "./Fields";
import type { Format, View } from "./model";
import { optionsOf } from "./options";
import { FORMATS } from "./words";

interface Props {
  /** The tournament to edit. */
  view?: View;
  /** The club whose tournament it is to be. */
  club?: string;
  onClose(): void;
}

const gamesFor = (format: Format) => site.games.filter(({ chips }) => chips === (format === "freezeout"));

function Game({ format, usual }: { format: Format; usual: string }) {
  const names = gamesFor(format).map(({ name }) => name);
  const [game, setGame] = useState(names.includes(usual) ? usual : (names[0] ?? ""));
  const games = names.map((name): Option => [name, capital(gameName(name))]);
  return (
    <>
      <Choice label={tc("kind of game", "Game")} name="game" options={games} usual={game} onChoose={setGame} />
      <GameOptions key={game} game={game} verb="tournament" />
    </>
  );
}

function Club({ usual }: { usual?: string }) {
  const { data } = useLoaded(me.value, () => inquire<{ clubs: { name: string; role: string }[] }>("my clubs"));
  const led = data?.clubs.filter(({ role }) => role === "leader").map(({ name }) => name) ?? [];
  const clubs = [...new Set([...(usual ? [usual] : []), ...led])];
  if (!clubs.length) return null;
  return (
    <Choice
      wide
      label={t("Only for the club")}
      name="club"
      options={[["", t("None: for anyone")], ...clubs]}
      usual={usual}
    />
  );
}

export function TournamentDialog({ view, club, onClose }: Props) {
  const [format, setFormat] = useState<Format>(view?.format ?? "swiss");
  const [changesGame, setChangesGame] = useState(!view);
  const [form, before] = [useRef<HTMLFormElement>(null), useRef<Record<string, string>>({})];
  useLayoutEffect(() => {
    if (view && form.current) before.current = optionsOf(form.current, format);
  }, []);
  async function send(filled: HTMLFormElement) {
    const changed = Object.entries(optionsOf(filled, format)).filter(([name, words]) => words !== before.current[name]);
    const words = changed.flatMap(([, words]) => words || []).join(" ");
    if (!view) go(paths.tournament((await inquire<{ id: string }>(`tournament ${words}`)).id));
    else if (words) await inquire(`edit tournament ${view.id} ${words}`);
    refresh();
    onClose();
  }
  const formats = (Object.keys(FORMATS) as Format[]).filter((one) => (view ? one === format : gamesFor(one).length));
  return (
    <Dialog title={view ? t("Edit the tournament") : t("New tournament")} onClose={onClose}>
      <RequestForm
        action={view ? t("Save") : tc("a tournament", "Make it")}
        send={(_, filled) => send(filled)}
        formRef={form}
      >
        <div class="fields plan">
          {may("talk") && (
            <label class="wide">
              {t("Name")}
              <input
                name="name"
                required={Boolean(view?.name)}
                placeholder={
                  format === "freezeout"
                    ? tc("example of a tournament's name", "Friday Poker")
                    : tc("example of a tournament's name", "Friday Blitz")
                }
                defaultValue={view?.name ?? ""}
              />
            </label>
          )}
          <Choice
            label={t("Format")}
            name="format"
            options={formats.map((one) => [one, one === "freezeout" ? t("Poker freezeout") : FORMATS[one].name])}
            onChoose={(chosen) => setFormat(chosen as Format)}
          />
          <Size key={format} format={format} plan={view?.plan} />
          <p class="wide muted">{FORMATS[format].how}</p>
          {view && (
            <label class="check wide">
              <input type="checkbox" onChange={(event) => setChangesGame(event.currentTarget.checked)} />{" "}
              {t("Change the game or its clock")}
            </label>
          )}
          {changesGame && <Game key={`game ${format === "freezeout"}`} format={format} usual={view?.game ?? "chess"} />}
          <Pace key={`pace ${format}`} format={format} plan={view?.plan} />
          <Start view={view} />
          {!view && <Club usual={club} />}
          {format !== "freezeout" && !isGuest(me.value) && (
            <label class="check">
              <input name="rated" type="checkbox" defaultChecked={view?.rated} /> {t("Rated")}
            </label>
          )}
          <label class="check">
            <input name="private" type="checkbox" defaultChecked={view?.private} /> {t("Private, by link")}
          </label>
        </div>
      </RequestForm>
    </Dialog>
  );
}

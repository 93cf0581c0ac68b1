// What the page knows. The server's part of it is in bot/demo/shown.py.

export const state = {
  me: null,
  people: [],
  roles: [], // everybody has them all
  bot: "",
  channel: null,
  threads: [], // of the channel, oldest first
  group: null,
  dm: null,
  languages: {},
  commands: [],
  messages: new Map(), // by id, oldest first
  place: null, // the channel that is open
  unread: new Set(), // messages
  failed: new Set(), // messages whose last press failed
};

export const nameOf = (id) => [...state.people, ...state.roles].find((one) => one.id === id)?.name ?? id;

export const CHANNEL = "#hokm";
/** Without the table's number, which ends a thread's name. */
export const placeName = (id) =>
  state.threads.find((one) => one.id === id)?.name.replace(/ [·|] \d{12}$/, "") ?? CHANNEL;

/** The people, channels and roles that the open channel offers to pick. */
export const peopleHere = () => state.people.filter(({ id }) => state.place !== state.dm || id === state.me);
const channelsHere = () => [{ id: state.channel, name: CHANNEL }];
export const rolesHere = () => ([state.group, state.dm].includes(state.place) ? [] : state.roles);

const FILLED = { 5: peopleHere, 6: rolesHere, 8: channelsHere };
/** A menu's options. Discord itself fills one of people, roles or channels. */
export function optionsOf(menu) {
  const chosen = (menu.default_values ?? []).map(({ id }) => `${id}`);
  const option = ({ id, name }) => ({ value: id, label: name, default: chosen.includes(id) });
  return menu.options ?? FILLED[menu.type]().map(option);
}

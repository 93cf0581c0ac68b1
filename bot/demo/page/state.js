// What the page knows. The server's part of it is in bot/demo/shown.py.

export const state = {
  me: null,
  people: [],
  bot: "",
  channel: null,
  dm: null,
  languages: {},
  commands: [],
  messages: new Map(), // by id, oldest first
  place: null, // the channel that is open
  unread: new Set(), // messages
  failed: new Set(), // messages whose last press failed
};

export const nameOf = (id) => state.people.find((person) => person.id === id)?.name ?? id;

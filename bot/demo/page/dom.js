// Making and updating elements. Strings only ever become text nodes, so no name can become markup.

export const find = (selector) => document.querySelector(selector);

/** `h("p.note", {title}, "text")`. Children and attributes that are null or false are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Gives `parent` these children, reusing those that it has, so that focus, hover and pictures stay. */
export function patch(parent, children) {
  const ids = new Set(children.map((child) => child.id));
  for (const old of [...parent.children]) if (old.id && !ids.has(old.id)) old.remove();
  children.forEach((child, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(child);
    else if (old.nodeName === child.nodeName) old.isEqualNode(child) || imitate(old, child);
    // Such as a late picture, which must not turn each button below it into another.
    else if (parent.childNodes.length < children.length) old.before(child);
    else old.replaceWith(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function imitate(old, model) {
  if (old instanceof Text) {
    old.data = model.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the page's security policy forbids the attribute
    else old.setAttribute(name, value);
  }
  patch(old, [...model.childNodes]);
}

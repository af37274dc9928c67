/** Keeps the keyboard's place on a screen whose buttons come and go. */

import { useLayoutEffect, useRef } from "preact/hooks";

/** A ref for the element that takes the focus whenever the control that had it has gone. */
export function useSpareFocus<Target extends HTMLElement>() {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) target.current?.focus({ preventScroll: true });
  });
  return target;
}

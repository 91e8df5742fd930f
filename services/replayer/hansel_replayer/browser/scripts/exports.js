// What Python may call. Nothing else in these files is visible to the page.

Object.defineProperty(window, "__hansel", {
  value: Object.freeze({
    activity, nextFrames,
    read,
    candidates, offeredElement, focusedElement, fieldOf, faceOf, isOn, isEditable, consequences, optionsOf,
    hasBanner, bannerButton, coverButton, noteTried,
    scrollPage, scrollBox, scrollToEnds, scrollBack, reveal,
    highlight,
    loadLazyImages, numberFrame, copyPage,
  }),
});

function copyBySelection(text: string): boolean {
  const holder = document.createElement('pre');
  holder.textContent = text;
  holder.style.cssText = 'position: fixed; opacity: 0';
  document.body.append(holder);
  getSelection()?.selectAllChildren(holder);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- there is no other way on plain http
  const copied = document.execCommand('copy');
  holder.remove();
  return copied;
}

/** Whether it worked. Plain http and some in-app browsers have no Clipboard API. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

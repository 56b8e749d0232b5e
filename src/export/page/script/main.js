// Plays the graph by its labels.

/** @param {Element} host */
async function mount(host) {
  const packed = atob(host.querySelector("script")?.textContent ?? "");
  const bytes = new Blob([Uint8Array.from(packed, (digit) => digit.charCodeAt(0))]).stream();
  const data = await new Response(bytes.pipeThrough(new DecompressionStream("deflate"))).json();
  const { states, moves } = data;
  const show = (/** @type {number} */ state) => {
    const heading = document.createElement("h1");
    heading.textContent = `${data.title}: ${states.labels[state]}`;
    host.replaceChildren(heading);
    let first = 0;
    for (let earlier = 0; earlier < state; earlier++) first += states.moveCounts[earlier];
    for (let move = first; move < first + states.moveCounts[state]; move++) {
      const [button, target] = [document.createElement("button"), state + moves.leaps[move]];
      button.textContent = moves.names[moves.kinds[move]] || states.labels[target];
      button.onclick = () => show(target);
      host.append(button);
    }
  };
  show(0);
}

document.querySelectorAll(".stategraph").forEach(mount);

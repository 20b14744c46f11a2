// Chooses which nodes to draw, and where. A hub's surplus neighbours fold into one node for each relationship.

const ROWS = 34; // about as many labels as two columns of a pane can show at a readable size
const MOST_NODES = 250;
const MOST_SHOWN_WHOLE = 30; // in a larger graph, what lies two steps from an anchor waits for a click
const ROW_HEIGHT = 32;
const UNDIRECTED = new Set(["COMPETES_WITH", "PARTNERS_WITH"]);

export const isDirected = (type) => !UNDIRECTED.has(type);

function adjacency(nodes, edges) {
  const around = new Map(nodes.map((node) => [node.id, []]));
  for (const edge of edges) {
    const way = (direction) => (isDirected(edge.type) ? direction : "either");
    around.get(edge.source)?.push({ id: edge.target, type: edge.type, direction: way("out") });
    around.get(edge.target)?.push({ id: edge.source, type: edge.type, direction: way("in") });
  }
  return around;
}

// A forest over the nodes that are drawn. `opened` says which nodes the user has opened, and by how much each fold.
export function unfold(nodes, edges, anchors, opened) {
  const around = adjacency(nodes, edges);
  const reach = (id) => new Set(around.get(id)?.map((next) => next.id)).size;
  const seen = new Set();
  const drawn = [];
  const roots = [];

  function grow(start) {
    const queue = start.map((id) => ({ id, children: [] }));
    roots.push(...queue);
    start.forEach((id) => seen.add(id));
    for (const parent of queue) {
      drawn.push(parent);
      const fresh = around.get(parent.id).filter((next) => around.has(next.id) && !seen.has(next.id) && seen.add(next.id));
      if (anchors.length && nodes.length > MOST_SHOWN_WHOLE && !start.includes(parent.id) && !opened.has(parent.id)) {
        parent.behind = fresh.length;
        continue;
      }
      const groups = Map.groupBy(fresh, (next) => `${parent.id} ${next.type} ${next.direction}`);
      const room = start.includes(parent.id) ? ROWS / start.length : ROWS / 4;
      const share = fairShare([...groups.values()].map((group) => group.length), room);
      for (const [key, group] of groups) {
        group.sort((a, b) => reach(b.id) - reach(a.id));
        const allowed = (queue.length > MOST_NODES ? 0 : share) + (opened.get(key) ?? 0);
        const kept = group.length <= allowed + 1 ? group : group.slice(0, allowed);
        const children = kept.map((next) => ({ ...next, children: [] }));
        parent.children.push(...children);
        queue.push(...children);
        if (kept.length < group.length) {
          const fold = { ...group[0], id: key, parent: parent.id, folded: group.length - kept.length, children: [] };
          parent.children.push(fold);
          drawn.push(fold);
        }
      }
    }
  }

  grow(anchors.filter((id) => around.has(id)));
  // What the anchors do not reach hangs from its own best-connected node, unless it lies behind a fold.
  const reached = new Set(seen);
  for (const id of reached) around.get(id).forEach((next) => around.has(next.id) && reached.add(next.id));
  for (const { id } of nodes.toSorted((a, b) => reach(b.id) - reach(a.id))) {
    if (!seen.has(id) && !reached.has(id) && drawn.length < MOST_NODES) grow([id]);
  }
  return { roots, drawn };
}

// The most that any group may have, so that small groups are whole and all together fit.
function fairShare(sizes, room) {
  let share = Math.floor(room / 2);
  while (share > 2 && sizes.reduce((sum, size) => sum + Math.min(size, share), 0) > room) share -= 1;
  return share;
}

const height = (branch) => Math.max(1, branch.children.reduce((sum, child) => sum + height(child), 0));
const total = (branches) => branches.reduce((sum, branch) => sum + height(branch), 0);

function stack(branches, column, side, middle) {
  let top = middle - total(branches) / 2;
  for (const branch of branches) {
    const centre = top + height(branch) / 2;
    Object.assign(branch, { column: side * column, y: centre });
    stack(branch.children, column + 1, side, centre);
    top += height(branch);
  }
}

// Roots in the middle, what points at them on the left, and what they point at on the right. No labels can overlap.
// A chain reads from left to right, whichever way its edges point.
export function placeInColumns(roots, drawn, isChain) {
  const sides = roots.map((root) => {
    if (isChain) return { left: [], right: root.children };
    const [left, right] = ["in", "out"].map((way) => root.children.filter((child) => child.direction === way));
    const rest = root.children.filter((child) => child.direction === "either");
    for (const group of Map.groupBy(rest, (child) => child.type).values()) {
      (total(left) < total(right) ? left : right).push(...group);
    }
    return { left, right };
  });
  const [left, right] = ["left", "right"].map((side) => sides.flatMap((entry) => entry[side]));
  stack(left, 1, -1, 0);
  stack(right, 1, 1, 0);
  const rows = Math.max(total(left), total(right));
  const gap = Math.max(2, rows / (roots.length + 1));
  roots.forEach((root, index) => Object.assign(root, { column: 0, y: (index - (roots.length - 1) / 2) * gap }));
  for (const branch of drawn) branch.y *= rows > 12 ? ROW_HEIGHT : 1.5 * ROW_HEIGHT;
}

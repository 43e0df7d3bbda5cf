const { stage, curves, parts } = JSON.parse(document.querySelector("#charts").textContent);
const run = document.querySelector("#run");
const colour = (n) => `hsl(${(270 + n * 137.5) % 360} 65% ${n % 2 ? 38 : 55}%)`;
const line = (label, data, n) => ({ label, data, showLine: true, borderColor: colour(n), backgroundColor: colour(n) });

function draw(canvas, datasets, { axes = {}, tooltip = {} } = {}) {
  Chart.getChart(canvas)?.destroy();
  const axis = (text) => ({ title: { display: true, text }, grid: { color: "#8882" }, ...axes });
  const labels = { boxWidth: 10, filter: ({ text }) => text };
  new Chart(canvas, {
    type: "scatter",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x: axis(canvas.dataset.x), y: axis(canvas.dataset.y) },
      plugins: { legend: { display: datasets.length > 1, position: "bottom", labels }, tooltip },
    },
  });
}

function drawCurves(named) {
  for (const canvas of document.querySelectorAll("[data-curve]")) {
    const points = named[canvas.dataset.curve] ?? [];
    canvas.closest("section").hidden = !points.length;
    if (points.length) draw(canvas, [{ ...line("", points, 0), pointRadius: points.length > 20 ? 0 : 3 }]);
  }
}

function drawPart(section, { calibration, map }) {
  const diagonal = { ...line("", [[0, 0], [1, 1]]), borderColor: "#8886", borderDash: [4, 4], pointRadius: 0 };
  const sides = Object.entries(calibration).map(([title, points], n) => line(title, points, n));
  draw(section.querySelector("[data-chart=calibration]"), [...sides, diagonal], { axes: { min: 0, max: 1 } });

  const points = map.map(([x, y, text, truth, said]) => ({ x, y, text, truth, said }));
  const groups = [...new Set(points.map(({ truth }) => truth))].map((label, n) => {
    const own = points.filter(({ truth }) => truth === label);
    const pointStyle = own.map(({ said }) => (said === label ? "circle" : "crossRot"));
    return { ...line(label, own, n), showLine: false, pointStyle, pointRadius: 3.5 };
  });
  const tooltip = { callbacks: { label: ({ raw }) => `${raw.text.slice(0, 30)} → ${raw.said}` } };
  draw(section.querySelector("[data-chart=map]"), groups, { axes: { display: false }, tooltip });
}

async function poll() {
  const now = await fetch(run.dataset.poll).then((response) => response.json()).catch(() => null);
  if (now && now.stage !== stage) return location.reload();
  if (now) {
    run.querySelector("progress").value = now.percent;
    run.querySelector("output").value = `${now.percent}%`;
    drawCurves(now.curves);
  }
  setTimeout(poll, 1000);
}

drawCurves(curves);
for (const section of document.querySelectorAll("[data-part]")) drawPart(section, parts[section.dataset.part]);
if (run.dataset.poll) poll();

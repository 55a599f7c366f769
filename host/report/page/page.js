// Connects the page's controls to its charts.
/* global charts, drawChart, readNextPoint */

const selection = {hidden: new Set(), singled: undefined};
const figures = [...document.querySelectorAll('figure[data-chart]')];
const drawn = new Set();

function addScaleSwitch(figure, name) {
  const axis = charts[figure.dataset.chart][name];
  if (axis.categories) return;
  const label = document.getElementById('scale-switch').content.firstElementChild.cloneNode(true);
  Object.assign(label.firstElementChild, {className: name, checked: axis.logarithmic});
  label.append(`log ${name}`);
  figure.querySelector('header').append(label);
}

function draw(figure) {
  if (!figure.querySelector('.switch')) ['x', 'y'].forEach((name) => addScaleSwitch(figure, name));
  const isOn = (name) => figure.querySelector(`input.${name}`)?.checked ?? false;
  drawChart(figure.querySelector('canvas'), figure.dataset.chart, {x: isOn('x'), y: isOn('y')}, selection);
  drawn.add(figure);
}

// A report can hold hundreds of charts, so each is drawn only once it is chosen.
function drawChosen() {
  figures.filter((figure) => figure.offsetParent && !drawn.has(figure)).forEach(draw);
}

function redraw() {
  drawn.clear();
  drawChosen();
}

function applyChoices() {
  for (const control of document.querySelectorAll('select, input[type=radio]:checked')) {
    for (const part of document.querySelectorAll(`[data-choice="${control.name}"]`)) {
      part.hidden = part.dataset.option !== control.value;
    }
  }
  drawChosen();
}

function single(trainer) {
  selection.singled = selection.hidden.has(trainer) ? undefined : trainer;
  redraw();
}

document.addEventListener('change', ({target}) => {
  const figure = target.closest('figure');
  if (figure) draw(figure);
  else applyChoices();
});

document.addEventListener('keydown', (event) => {
  const direction = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (!direction || !event.target.matches('canvas')) return;
  event.preventDefault();
  document.getElementById('spoken').textContent = readNextPoint(event.target, direction);
});

for (const button of document.querySelectorAll('.legend button')) {
  const trainer = Number(button.dataset.trainer);
  button.addEventListener('click', () => {
    const shown = selection.hidden.delete(trainer);
    if (!shown) selection.hidden.add(trainer);
    button.setAttribute('aria-pressed', shown);
    single(undefined);
  });
  button.addEventListener('mouseenter', () => single(trainer));
  button.addEventListener('mouseleave', () => single(undefined));
}

// Paper is white, and gets every problem and every setting.
for (const [event, printing] of [['beforeprint', true], ['afterprint', false]]) {
  window.addEventListener(event, () => {
    document.documentElement.classList.toggle('printing', printing);
    for (const details of document.querySelectorAll('section > details')) details.open = printing;
    redraw();
  });
}

window.matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
window.addEventListener('pageshow', applyChoices);  // after the browser has restored the controls
applyChoices();

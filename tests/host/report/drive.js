// Works a report's controls as a reader would. The address's fragment names the scenario.
/* global Chart */

function expect(condition, what) {
  if (!condition) throw new Error(what);
}

const all = (selector) => [...document.querySelectorAll(selector)];
const visibleCanvases = () => all('canvas').filter((canvas) => canvas.offsetParent);
const firstChart = () => Chart.getChart(visibleCanvases()[0]);
const lines = () => firstChart().data.datasets.filter(({series}) => series).map(({series}) => series.label);
const press = (text) => all('label').find((item) => item.offsetParent && item.textContent === text).click();

function expectNewPicture(what, action) {
  const before = visibleCanvases()[0].toDataURL();
  action();
  expect(visibleCanvases()[0].toDataURL() !== before, `${what} changes the picture`);
}

function choose(control, value) {
  if (control.matches('select')) control.value = value;
  else control.checked = true;
  control.dispatchEvent(new Event('change', {bubbles: true}));
  expect(visibleCanvases().every((canvas) => Chart.getChart(canvas)), 'every visible chart is drawn');
}

const scenarios = {
  controls() {
    expect(lines().join() === 'a,b,c,guessing', 'each trainer has a line');
    expectNewPicture('log y', () => press('log y'));
    expect(firstChart().scales.y.type === 'linear', 'the axis turns linear');
    expectNewPicture('the legend', () => all('.legend button')[1].click());
    expect(lines().join() === 'a,c,guessing', 'the legend hides a trainer');

    visibleCanvases()[0].dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}));
    expect(document.getElementById('spoken').textContent.includes('a: 1 (1 to 1) at 0'), 'keys read values');
    const chart = firstChart();
    const pointer = {native: true, x: chart.scales.x.getPixelForValue(10), y: chart.chartArea.top + 9};
    const hovered = chart.getElementsAtEventForMode(pointer, chart.options.interaction.mode, {}, false);
    expect(hovered.map(({index}) => index).join() === '10,10', 'hovering finds each line at that epoch');

    expectNewPicture('the mean', () => press('mean'));
    expectNewPicture('seconds', () => press('seconds'));
    expect(firstChart().scales.x.options.title.text === 'CPU seconds', 'the cost changes');
    expect(lines().join() === 'a,c,guessing', 'a hidden trainer stays hidden');
  },

  everything() {
    for (const control of all('select, input[type=radio]')) {
      for (const option of control.options || [control]) choose(control, option.value);
    }
    for (const box of all('.switch input')) box.click();
    for (const button of all('.legend button')) button.click();
    window.dispatchEvent(new Event('beforeprint'));
    expect(all('.problem').every((problem) => problem.offsetParent), 'print has every problem');
    expect(all('img').length === 0 && all('script').length === 4, 'no label became an element');
  },

  request() {
    new Image().src = 'missing.png';
  },
};

try {
  scenarios[location.hash.slice(1)]();
  expect(performance.getEntriesByType('resource').length === 0, 'nothing is fetched');
  document.body.dataset.outcome = 'passed';
} catch (error) {
  document.body.dataset.outcome = error.message;
}

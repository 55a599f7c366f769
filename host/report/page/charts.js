// Draws a chart, as host/report/chart.hpp describes it, with Chart.js.
/* global Chart */
/* exported drawChart, readNextPoint */
'use strict';

const {columns, charts} = JSON.parse(document.getElementById('charts').textContent);

const dots = {showLine: false, pointRadius: 3, pointHoverRadius: 5};
const marks = {
  line: {},
  steps: {stepped: 'before'},
  dots: {...dots, borderWidth: 0},
  crosses: {...dots, pointStyle: 'crossRot', pointRadius: 4.5, borderWidth: 1.5},
  ring: {...dots, pointRadius: 8, pointHoverRadius: 9, borderWidth: 1.5, backgroundColor: 'transparent'},
  square: {...dots, pointStyle: 'rect', pointRadius: 8, pointHoverRadius: 9, borderWidth: 1, backgroundColor: 'transparent'},
  bar: {borderWidth: 18, borderDash: [], opacity: '30', mute: true},
  tick: {borderDash: [], mute: true},
};

function numberText(value, digits) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  return size !== 0 && (size < 1e-4 || size >= 1e6) ? rounded.toExponential().replace('+', '') : String(rounded);
}

// A logarithmic axis has no place for zero, which leaves a gap.
function pointsOf(chart, series, column) {
  const placed = (axis, value) => value !== null && (value > 0 || !axis.logarithmic);
  return columns[series.x]
    .map((x, index) => ({x, y: placed(chart.y, columns[column][index]) ? columns[column][index] : NaN, index}))
    .filter((point) => placed(chart.x, point.x));
}

function datasetsOf(chart, series, {hidden, singled}) {
  if (hidden.has(series.trainer)) return [];
  const mark = marks[series.mark];
  const dimmed = singled !== undefined && series.trainer !== singled;
  const line = {
    series,
    data: pointsOf(chart, series, series.y),
    showLine: true,
    pointRadius: 0,
    borderWidth: series.trainer === undefined ? 1.5 : 2,
    borderDash: series.dash,
    borderJoinStyle: 'round',
    borderColor: series.colour + (dimmed ? '22' : mark.opacity ?? ''),
    backgroundColor: series.colour + (dimmed ? '22' : 'cc'),
    ...mark,
  };
  if (series.low === undefined || dimmed) return [line];
  const edge = {showLine: true, pointRadius: 0, borderWidth: 0, order: 1, mute: true};
  const crowded = chart.series.length - hidden.size > 8 && singled === undefined;
  return [
    line,
    {...edge, data: pointsOf(chart, series, series.low)},
    {...edge, data: pointsOf(chart, series, series.high), fill: '-1', backgroundColor: series.colour + (crowded ? '14' : '2b')},
  ];
}

// Chart.js's own ticks crowd a logarithmic axis, and are not round on one that ends with the data.
function ticksOf({min, max}, axis) {
  if (axis.categories) return [...axis.categories.keys()];
  const multiples = (step, from, to) => Array.from({length: Math.floor(to / step) - Math.floor(from / step) + 1},
    (_, index) => (Math.floor(from / step) + index) * step);
  const inside = (value) => value >= min && value <= max;
  const decades = Math.log10(max) - Math.log10(min);
  if (axis.logarithmic && decades >= 0.8) {
    return multiples(Math.floor(decades / 8) + 1, Math.log10(min), Math.log10(max))
      .flatMap((exponent) => (decades < 2.8 ? [1, 2, 5] : [1]).map((digit) => Number(`${digit}e${exponent}`))).filter(inside);
  }
  const rough = (max - min) / 7;
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  return multiples(step, min, max).filter(inside);
}

// Leaves a little room beyond the data, and no more: Chart.js would go on to a round number.
function padLimits(scale, axis) {
  const factor = Math.max(scale.max / scale.min, 1.01) ** 0.04;
  const room = 0.04 * (scale.max - scale.min);
  if (axis.low === undefined || axis.logarithmic) scale.min = axis.logarithmic ? scale.min / factor : scale.min - room;
  if (axis.high === undefined) scale.max = axis.logarithmic ? scale.max * factor : scale.max + room;
}

function scaleOf(axis, padded, colour) {
  return {
    type: axis.logarithmic ? 'logarithmic' : 'linear',
    min: axis.logarithmic && axis.low === 0 ? undefined : axis.low,
    max: axis.high,
    bounds: 'data',
    reverse: Boolean(axis.categories),
    title: {display: !axis.categories, text: axis.title, color: colour('faint')},
    grid: {color: colour('grid'), borderColor: colour('rule'), tickLength: 5},
    ticks: {
      color: colour(axis.categories ? 'ink' : 'faint'),
      maxRotation: 0,
      autoSkip: !axis.categories,
      callback: (value) => axis.categories?.[value] ?? numberText(value, 6) + axis.suffix,
    },
    afterDataLimits: (scale) => padded && padLimits(scale, axis),
    afterBuildTicks: (scale) => { scale.ticks = ticksOf(scale, axis).map((value) => ({value})); },
  };
}

// The points that can be read, each with its place in the drawing.
function readablePoints(drawing) {
  return drawing.data.datasets.map((dataset, datasetIndex) => (dataset.mute ? [] : drawing.getDatasetMeta(datasetIndex).data)
    .map((element, index) => ({element, datasetIndex, index, series: dataset.series}))
    .filter(({element, series}) => !element.skip && series.trainer !== undefined));
}

// On lines, every trainer's value at the pointer; among dots, the nearest one.
Chart.Interaction.modes.reading = (drawing, pointer) => {
  const nearest = (points, distance) => points.length ? [points.reduce((a, b) => (distance(b.element) < distance(a.element) ? b : a))] : [];
  const lines = readablePoints(drawing);
  if (lines.flat().some(({series}) => series.names)) {
    return nearest(lines.flat(), ({x, y}) => Math.hypot(x - pointer.x, y - pointer.y));
  }
  return lines.flatMap((points) => nearest(points, ({x}) => Math.abs(x - pointer.x)));
};

function pointText(chart, {dataset: {series}, raw: {x, y, index}}) {
  if (series.names) return `${series.label}, ${series.names[index]}`;
  const text = (value) => numberText(value, 3) + chart.y.suffix;
  const band = [series.low, series.high].map((column) => columns[column]?.[index] ?? null);
  return `${series.label}: ${text(y)}${band.includes(null) ? '' : ` (${band.map(text).join(' to ')})`} at ${numberText(x, 4)}`;
}

function drawChart(canvas, number, logarithmic, selection) {
  const described = charts[number];
  const chart = {...described, x: {...described.x, logarithmic: logarithmic.x}, y: {...described.y, logarithmic: logarithmic.y}};
  const style = getComputedStyle(canvas);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  Chart.defaults.font.family = style.fontFamily;
  Chart.defaults.font.size = 11;
  Chart.getChart(canvas)?.destroy();
  return new Chart(canvas, {
    type: 'scatter',
    data: {datasets: chart.series.flatMap((series) => datasetsOf(chart, series, selection))},
    options: {
      animation: false,
      maintainAspectRatio: false,
      devicePixelRatio: Math.max(2, window.devicePixelRatio),
      interaction: {mode: 'reading', intersect: false},
      scales: {x: scaleOf(chart.x, chart.series.some((series) => series.names), colour), y: scaleOf(chart.y, true, colour)},
      plugins: {
        legend: {display: false},
        tooltip: {
          itemSort: (a, b) => b.raw.y - a.raw.y,
          boxPadding: 3,
          callbacks: {title: () => '', label: (item) => pointText(chart, item)},
        },
      },
    },
  });
}

// Moves the tooltip to the next point on the right (1) or left (-1), and returns what it says.
function readNextPoint(canvas, direction) {
  const drawing = Chart.getChart(canvas);
  const places = readablePoints(drawing).flat().map(({element}) => element).sort((a, b) => direction * (a.x - b.x));
  const place = places.find(({x}) => direction * (x - drawing.readingAt) > 0.01) ?? places[0];
  if (!place) return '';
  drawing.readingAt = place.x;
  const points = Chart.Interaction.modes.reading(drawing, place);
  drawing.setActiveElements(points);
  drawing.tooltip.setActiveElements(points, place);
  drawing.render();
  return drawing.tooltip.body.flatMap(({lines}) => lines).join('; ');
}

// Draws a chart, as host/report/chart.hpp describes it, with Chart.js.
/* global Chart */
/* exported drawChart, readNextPoint */
'use strict';

const {columns, charts} = JSON.parse(document.getElementById('charts').textContent);

const dots = {showLine: false, pointRadius: 3, pointHoverRadius: 5};
const outline = {...dots, pointRadius: 8, pointHoverRadius: 9, backgroundColor: 'transparent'};
const marks = {
  line: {},
  steps: {stepped: 'before'},
  dots: {...dots, borderWidth: 0},
  crosses: {...dots, pointStyle: 'crossRot', pointRadius: 4.5, borderWidth: 1.5},
  ring: {...outline, borderWidth: 1.5},
  square: {...outline, pointStyle: 'rect', borderWidth: 1},
  bar: {borderWidth: 18, borderDash: [], opacity: '30', mute: true},
  tick: {borderDash: [], mute: true},
};

function numberText(value, digits) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const plain = size === 0 || (size >= 1e-4 && size < 1e6);
  return plain ? String(rounded) : rounded.toExponential().replace('+', '');
}

// A logarithmic axis has no place for zero, which leaves a gap.
function pointsOf(chart, series, column) {
  const hasPlace = (axis, value) => value !== null && (value > 0 || !axis.logarithmic);
  return columns[column]
    .map((y, index) => ({x: columns[series.x][index], y: hasPlace(chart.y, y) ? y : NaN, index}))
    .filter(({x}) => hasPlace(chart.x, x));
}

// The series itself, and the two edges of its band.
function datasetsOf(chart, series, {hidden, singled}) {
  if (hidden.has(series.trainer)) return [];
  const mark = marks[series.mark];
  const dimmed = singled !== undefined && series.trainer !== singled;
  const data = pointsOf(chart, series, series.y);
  const line = {
    series,
    data,
    showLine: true,
    pointRadius: data.length === 1 ? 4 : 0,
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
  const backgroundColor = series.colour + (crowded ? '14' : '2b');
  return [
    line,
    {...edge, data: pointsOf(chart, series, series.low)},
    {...edge, data: pointsOf(chart, series, series.high), fill: '-1', backgroundColor},
  ];
}

function multiples(step, from, to) {
  const first = Math.floor(from / step);
  return Array.from({length: Math.floor(to / step) - first + 1}, (_, index) => (first + index) * step);
}

// Chart.js's own ticks crowd a logarithmic axis, and are not round on one that ends with the data.
function ticksOf({min, max}, axis) {
  if (axis.categories) return [...axis.categories.keys()];
  const inside = (value) => value >= min && value <= max;
  const decades = Math.log10(max) - Math.log10(min);
  if (axis.logarithmic && decades >= 0.8) {
    const digits = decades < 2.8 ? [1, 2, 5] : [1];
    const exponents = multiples(Math.floor(decades / 8) + 1, Math.log10(min), Math.log10(max));
    return exponents.flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`))).filter(inside);
  }
  const rough = (max - min) / 7;
  const decade = 10 ** Math.floor(Math.log10(rough));
  return multiples(decade * [1, 2, 5, 10].find((digit) => digit * decade >= rough), min, max).filter(inside);
}

// Leaves a little room beyond the data, and no more: Chart.js would go on to a round number.
function padLimits(scale, axis) {
  const {min, max} = scale;
  const factor = Math.max(max / min, 1.01) ** 0.04;
  const room = 0.04 * (max - min);
  if (axis.logarithmic) scale.min = min / factor;
  else if (axis.low === undefined) scale.min = min - room;
  if (axis.high === undefined) scale.max = axis.logarithmic ? max * factor : max + room;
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

// For each dataset, the points that can be read.
function readablePoints(drawing) {
  return drawing.data.datasets.map(({series, mute}, datasetIndex) => {
    if (mute || series.trainer === undefined) return [];
    return drawing.getDatasetMeta(datasetIndex).data
      .map((element, index) => ({element, datasetIndex, index, series}))
      .filter(({element}) => !element.skip);
  });
}

function nearest(points, distance) {
  return points.sort((a, b) => distance(a.element) - distance(b.element)).slice(0, 1);
}

// On lines, every trainer's value at the pointer; among dots, the nearest one.
Chart.Interaction.modes.reading = (drawing, pointer) => {
  const lines = readablePoints(drawing);
  if (lines.flat().some(({series}) => series.names)) {
    return nearest(lines.flat(), ({x, y}) => Math.hypot(x - pointer.x, y - pointer.y));
  }
  return lines.flatMap((points) => nearest(points, ({x}) => Math.abs(x - pointer.x)));
};

function pointText(chart, {dataset: {series}, raw: {x, y, index}}) {
  if (series.names) return `${series.label}, ${series.names[index]}`;
  const text = (value) => numberText(value, 3) + chart.y.suffix;
  const ends = [series.low, series.high].map((column) => columns[column]?.[index] ?? null);
  const band = ends.includes(null) ? '' : ` (${ends.map(text).join(' to ')})`;
  return `${series.label}: ${text(y)}${band} at ${numberText(x, 4)}`;
}

function drawChart(canvas, number, logarithmic, selection) {
  const axis = (name) => ({...charts[number][name], logarithmic: logarithmic[name]});
  const chart = {...charts[number], x: axis('x'), y: axis('y')};
  const dotted = chart.series.some((series) => series.names);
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
      scales: {x: scaleOf(chart.x, dotted, colour), y: scaleOf(chart.y, true, colour)},
      plugins: {
        legend: {display: false},
        tooltip: {
          itemSort: (a, b) => b.raw.y - a.raw.y,
          boxPadding: 3,
          callbacks: {
            title: () => '',
            label: (item) => pointText(chart, item),
            labelColor: ({dataset: {series}}) => ({backgroundColor: series.colour, borderColor: '#0000'}),
          },
        },
      },
    },
  });
}

// Moves the tooltip to the next point on the right (1) or left (-1), and returns what it says.
function readNextPoint(canvas, direction) {
  const drawing = Chart.getChart(canvas);
  const places = readablePoints(drawing).flat().map(({element}) => element);
  places.sort((a, b) => direction * (a.x - b.x));
  const place = places.find(({x}) => direction * (x - drawing.readingAt) > 0.01) ?? places[0];
  if (!place) return '';
  drawing.readingAt = place.x;
  const points = Chart.Interaction.modes.reading(drawing, place);
  drawing.setActiveElements(points);
  drawing.tooltip.setActiveElements(points, place);
  drawing.render();
  return drawing.tooltip.body.flatMap(({lines}) => lines).join('; ');
}

import {
  AreaSeries,
  ColorType,
  createChart,
  LineStyle,
  LineType,
  TickMarkType,
  type AutoscaleInfo,
  type IChartApi,
  type ISeriesApi,
  type UTCTimestamp,
} from 'lightweight-charts';
import { resolveColor } from '../browser/colorMode.ts';
import { formatClock } from '../text/format.ts';
import { sample, sampleTimes, type Line } from './steps.ts';

export interface Scale {
  format: (value: number) => string;
  /** No label stands above this, nor below zero. */
  max: number;
  /** The least height of the axis, so that a tiny move does not look like a crash. */
  leastSpan: number;
  /** Labels are multiples of this. */
  unit: number;
}

export interface Picture {
  lines: Line[];
  from: number;
  to: number;
  scale: Scale;
}

/** The library's time is the reader's clock as if that were UTC, which is `offset` ahead. */
function tickLabel(time: number, type: TickMarkType, offset: number): string {
  const [, day, month = '', year = ''] = new Date(time).toUTCString().split(' ');
  if (type === TickMarkType.Year) return year;
  if (type === TickMarkType.Month) return month;
  if (type === TickMarkType.DayOfMonth) return `${month} ${Number(day)}`;
  return formatClock(time - offset, { withSeconds: type === TickMarkType.TimeWithSeconds });
}

function widened(info: AutoscaleInfo | null, { leastSpan, max }: Scale): AutoscaleInfo | null {
  if (!info?.priceRange) return info;
  const { minValue, maxValue } = info.priceRange;
  const room = Math.max(0, leastSpan - (maxValue - minValue)) / 2;
  return {
    priceRange: {
      minValue: Math.max(0, minValue - room),
      maxValue: Math.min(max, maxValue + room),
    },
  };
}

/** A chart that always shows its whole range, and leaves every gesture to the page. */
export class Plot {
  private readonly chart: IChartApi;
  private readonly series: ISeriesApi<'Area'>[] = [];
  /** The library counts days in UTC, so it is given the reader's clock as if that were UTC. */
  private readonly offset = -new Date().getTimezoneOffset() * 60_000;
  private times: number[] = [];

  constructor(container: HTMLElement) {
    this.chart = createChart(container, {
      autoSize: true,
      handleScroll: false,
      handleScale: false,
      layout: {
        background: { type: ColorType.Solid, color: 'transparent' },
        fontFamily: getComputedStyle(container).fontFamily,
        fontSize: 11,
        // The library picks its logo by this, and would otherwise add it twice.
        textColor: resolveColor('fg.subtle'),
      },
      grid: { vertLines: { visible: false }, horzLines: { style: LineStyle.Dotted } },
      crosshair: {
        horzLine: { visible: false, labelVisible: false },
        vertLine: { style: LineStyle.Solid, labelVisible: false },
      },
      rightPriceScale: {
        borderVisible: false,
        entireTextOnly: true,
        // Room for most labels, or every canvas would be made anew when the first lines come.
        minimumWidth: 46,
        scaleMargins: { top: 0.08, bottom: 0.2 },
      },
      localization: { locale: 'en-US' },
      timeScale: {
        borderVisible: false,
        timeVisible: true,
        minBarSpacing: 0.01,
        fixLeftEdge: true,
        fixRightEdge: true,
        lockVisibleTimeRangeOnResize: true,
        allowBoldLabels: false,
        tickMarkMaxCharacterLength: 12,
        tickMarkFormatter: (seconds: number, type: TickMarkType) =>
          tickLabel(seconds * 1_000, type, this.offset),
      },
    });
  }

  draw({ lines, from, to, scale }: Picture): void {
    const { chart, series } = this;
    this.times = sampleTimes(from, to, this.offset);
    chart.applyOptions({
      layout: { textColor: resolveColor('fg.subtle') },
      grid: { horzLines: { color: resolveColor('border.emphasized') } },
      crosshair: { vertLine: { color: resolveColor('border.control') } },
    });
    for (const spare of series.splice(lines.length)) chart.removeSeries(spare);
    const formatter = (value: number): string =>
      value < 0 || value > scale.max ? '' : scale.format(value);

    lines.forEach((line, index) => {
      const color = resolveColor(line.color);
      const drawn = (series[index] ??= chart.addSeries(AreaSeries));
      drawn.applyOptions({
        lineColor: color,
        // Several tinted areas would muddy each other.
        topColor: lines.length === 1 ? `${color}40` : 'transparent',
        bottomColor: `${color}00`,
        crosshairMarkerBorderColor: resolveColor('bg.panel'),
        lineWidth: 2,
        lineType: LineType.WithSteps,
        priceLineVisible: false,
        lastValueVisible: false,
        priceFormat: { type: 'custom', formatter, minMove: scale.unit },
        autoscaleInfoProvider: (fitted: () => AutoscaleInfo | null) => widened(fitted(), scale),
      });
      const values = sample(line.steps, this.times);
      const start = line.steps[0]?.time ?? Infinity;
      drawn.setData(
        this.times.map((time, at) => ({
          time: this.stamp(time),
          // A line that begins late is blank until then.
          ...((this.times[at + 1] ?? Infinity) > start && { value: values[at] }),
        })),
      );
    });
    chart.timeScale().fitContent();
  }

  /** Puts the crosshair so many pixels from the left, and gives the time there. */
  pointAt(x: number): number | undefined {
    const index = Math.round(this.chart.timeScale().coordinateToLogical(x) ?? 0);
    const time = this.times[Math.min(Math.max(index, 0), this.times.length - 1)];
    const [first] = this.series;
    if (time !== undefined && first) this.chart.setCrosshairPosition(0, this.stamp(time), first);
    return time;
  }

  stopPointing(): void {
    this.chart.clearCrosshairPosition();
  }

  remove(): void {
    this.chart.remove();
  }

  private stamp(time: number): UTCTimestamp {
    return ((time + this.offset) / 1_000) as UTCTimestamp;
  }
}

#include "views/traffic/plots.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

/// More versions than this are hard to tell apart, so the oldest are combined.
constexpr std::size_t maxPlottedVersions = 8;

/// Gathers values into series, in the order that they are stacked.
class SeriesTable {
public:
    SeriesTable(const Frame& names, std::size_t bins) : m_names(names), m_bins(bins) {}

    double& at(TargetRevision revision, PlotMeasure measure, std::size_t bin)
    {
        const std::size_t count = m_names.revisions.size();
        const bool isEarly = revision && indexOf(*revision) + maxPlottedVersions < count;
        const std::size_t rank = !revision ? count + 1 : (isEarly ? 0 : indexOf(*revision) + 1);
        const auto [entry, isNew] = m_series.try_emplace({rank, measure});
        if (isNew) {
            entry->second = {measure, -1, isEarly ? "earlier" : "", std::vector<double>(m_bins)};
            if (revision && !isEarly) {
                const Version& version = m_names.revisions[*revision].version;
                entry->second.hue = version.hue;
                entry->second.version = qt(version.label);
            }
        }
        return entry->second.values[bin];
    }

    void add(TargetRevision revision, PlotMeasure measure, std::size_t bin, double value)
    {
        if (value > 0) {
            at(revision, measure, bin) += value;
        }
    }

    void raise(TargetRevision revision, PlotMeasure measure, std::size_t bin, double value)
    {
        if (value > 0) {
            double& held = at(revision, measure, bin);
            held = std::max(held, value);
        }
    }

    std::vector<PlotSeries> take()
    {
        std::vector<PlotSeries> all;
        all.reserve(m_series.size());
        for (auto& [key, series] : m_series) {
            all.push_back(std::move(series));
        }
        return all;
    }

private:
    const Frame& m_names;
    std::size_t m_bins;
    std::map<std::pair<std::size_t, PlotMeasure>, PlotSeries> m_series;
};

Time binStart(const TrafficPlot& plot, std::size_t bin)
{
    return std::min(plot.bin * static_cast<std::int64_t>(bin), plot.end);
}

std::size_t binCount(const TrafficPlot& plot)
{
    return static_cast<std::size_t>((plot.end + plot.bin - 1ms) / plot.bin);
}

void addInterval(SeriesTable& table, const TrafficPlot& plot, std::size_t bin,
                 const TrafficInterval& interval)
{
    const double seconds = toSeconds(binStart(plot, bin + 1) - binStart(plot, bin));
    for (const auto& [revision, counts] : interval.revisions) {
        const auto addRate = [&](PlotMeasure measure, std::int64_t count) {
            table.add(revision, measure, bin, static_cast<double>(count) / seconds);
        };
        const auto addMean = [&](double sum) {
            table.raise(revision, PlotMeasure::Delay, bin,
                        sum / static_cast<double>(std::max<std::int64_t>(counts.served, 1)));
        };
        switch (plot.kind) {
        case PlotKind::Requests:
            addRate(PlotMeasure::Served, counts.served);
            addRate(PlotMeasure::Retried, counts.retried);
            addRate(PlotMeasure::Failed, counts.failed);
            addRate(PlotMeasure::Cut, counts.cut);
            break;
        case PlotKind::Load: table.add(revision, PlotMeasure::Active, bin, counts.active); break;
        case PlotKind::Latency: addMean(counts.latency); break;
        case PlotKind::FirstToken: addMean(counts.firstToken); break;
        case PlotKind::TokenGap: addMean(counts.tokenGap); break;
        case PlotKind::Ages: break;
        }
    }
    if (plot.kind == PlotKind::Load) {
        table.add(std::nullopt, PlotMeasure::Queued, bin, interval.queued);
    }
}

void addRequests(SeriesTable& table, const TrafficPlot& plot, const TrafficIntervals& grain)
{
    const auto perBin = static_cast<std::size_t>(plot.bin / grain.length);
    const auto known = static_cast<std::size_t>((plot.end + grain.length - 1ms) / grain.length);
    for (std::size_t bin = 0; bin < binCount(plot); ++bin) {
        TrafficInterval merged;
        const std::size_t end = std::min({(bin + 1) * perBin, known, grain.intervals.size()});
        for (std::size_t index = bin * perBin; index < end; ++index) {
            merged.extend(grain.intervals[index]);
        }
        addInterval(table, plot, bin, merged);
    }
}

/// Adds how long the slowest Pod of each version has been starting, unready or terminating.
void addAges(SeriesTable& table, const TrafficPlot& plot, const PlayedTrack& track)
{
    for (const PodLife& life : track.lives) {
        const TargetRevision owner = track.trace.lastFrame().pods[life.pod].owner;
        std::optional<PodStage> stage;
        Time since = 0s;
        for (const PodSpan& span : life.spans) {
            if (std::exchange(stage, span.stage) != span.stage) {
                since = span.from;
            }
            if (!owner || (stage != PodStage::Starting && stage != PodStage::Terminating)) {
                continue;
            }
            const Time to = std::min(span.to, plot.end);
            const PlotMeasure starting =
                span.failing ? PlotMeasure::Unready : PlotMeasure::LoadTime;
            for (auto bin = static_cast<std::size_t>(span.from / plot.bin);
                 binStart(plot, bin) < to; ++bin) {
                table.raise(owner,
                            stage == PodStage::Starting ? starting : PlotMeasure::ShutdownTime, bin,
                            toSeconds(std::min(binStart(plot, bin + 1), to) - since));
            }
        }
    }
}

QString threeDigits(double value)
{
    return value >= 100 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

} // namespace

double TrafficPlot::peakUntil(Time horizon) const
{
    double peak = 0;
    for (std::size_t index = 0; binStart(*this, index) < std::min(horizon, end); ++index) {
        double height = 0;
        for (const PlotSeries& each : series) {
            height = each.values[index] + (isStacked() ? height : 0);
            peak = std::max(peak, height);
        }
    }
    return peak;
}

QString TrafficPlot::valuesTextAt(Time time) const
{
    if (time >= end) {
        return {};
    }
    const auto index = static_cast<std::size_t>(time / bin);
    QStringList lines{plotTitles(kind).first() + ", " + qt(clockText(binStart(*this, index))) +
                      " to " + qt(clockText(binStart(*this, index + 1)))};
    for (const PlotSeries& each : series) {
        if (each.values[index] > 0) {
            const bool foundNoPod = each.version.isEmpty() && each.measure != PlotMeasure::Queued;
            lines << (each.version + ' ' + measureLabel(each.measure)).trimmed() +
                         (foundNoPod ? ", with no Pod: " : ": ") +
                         plotValueText(kind, each.values[index]);
        }
    }
    return lines.size() > 1 ? lines.join('\n') : lines.first() + "\nnone";
}

std::vector<PlotKind> plotKindsOf(const Story& story)
{
    std::set<PlotKind> kinds{PlotKind::Ages};
    for (const auto& track : story.scenario().tracks) {
        if (track->traffic) {
            kinds.insert({PlotKind::Requests, PlotKind::Load});
            if (track->traffic->tokens > 0) {
                kinds.insert({PlotKind::FirstToken, PlotKind::TokenGap});
            } else {
                kinds.insert(PlotKind::Latency);
            }
        }
    }
    return {kinds.begin(), kinds.end()};
}

TrafficPlot plotOf(const PlayedTrack& track, PlotKind kind, Duration finest, Time horizon)
{
    const TrafficLog* log = track.trace.traffic();
    const TrafficIntervals grain =
        log && kind != PlotKind::Ages ? log->intervalsUntil(horizon) : TrafficIntervals{1ms};
    const Time end = std::min(track.trace.end(), horizon / grain.length * grain.length);
    const auto mostBins = static_cast<std::int64_t>(TrafficLog::mostIntervals);
    const Duration unit =
        grain.intervals.empty() ? std::max<Duration>(end / mostBins, 100ms) : grain.length;
    const std::int64_t units =
        kind == PlotKind::Ages ? 1 : std::max<std::int64_t>(finest / unit, 1);
    TrafficPlot plot{kind, unit * units, end};
    SeriesTable table(track.trace.lastFrame(), binCount(plot));
    if (kind == PlotKind::Ages) {
        addAges(table, plot, track);
    } else if (log) {
        addRequests(table, plot, grain);
    }
    plot.series = table.take();
    return plot;
}

QStringList plotTitles(PlotKind kind)
{
    switch (kind) {
    case PlotKind::Requests: return {"Requests per second", "Requests"};
    case PlotKind::Load: return {"Active and queued", "Queue"};
    case PlotKind::Latency: return {"Latency"};
    case PlotKind::FirstToken: return {"Time to first token", "First token"};
    case PlotKind::TokenGap: return {"Time between tokens", "Token gap"};
    case PlotKind::Ages: return {"Startup and shutdown", "Start, stop"};
    }
    return {};
}

QString emptyPlotText(PlotKind kind)
{
    switch (kind) {
    case PlotKind::Requests: return "No request has ended";
    case PlotKind::Load: return "No Pod has taken a request";
    case PlotKind::Ages: return "No Pod has started or stopped";
    case PlotKind::Latency:
    case PlotKind::FirstToken:
    case PlotKind::TokenGap: break;
    }
    return "No request has been answered";
}

QString measureLabel(PlotMeasure measure)
{
    switch (measure) {
    case PlotMeasure::Served: return "served";
    case PlotMeasure::Retried: return "retried";
    case PlotMeasure::Failed: return "failed";
    case PlotMeasure::Cut: return "cut";
    case PlotMeasure::Active: return "active";
    case PlotMeasure::Queued: return "queued";
    case PlotMeasure::Delay: return "mean";
    case PlotMeasure::LoadTime: return "loading";
    case PlotMeasure::Unready: return "unready";
    case PlotMeasure::ShutdownTime: return "terminating";
    }
    return {};
}

QString plotValueText(PlotKind kind, double value)
{
    if (kind == PlotKind::Requests || kind == PlotKind::Load) {
        return threeDigits(value) + (kind == PlotKind::Requests ? "/s" : "");
    }
    if (value >= toSeconds(longDuration)) {
        return qt(durationText(std::chrono::seconds(std::llround(value))));
    }
    return value < 1 ? threeDigits(value * 1000) + " ms" : threeDigits(value) + " s";
}

} // namespace rollscope::views

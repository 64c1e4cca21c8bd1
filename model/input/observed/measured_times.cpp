#include "model/input/observed/measured_times.h"

#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/runtime/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <ranges>
#include <utility>

namespace rollscope::input {

namespace {

struct MeasureWords {
    std::string_view key;
    std::string_view verb;
};

/// In the order of MeasuredTime::Kind.
constexpr std::array measureWords{
    MeasureWords{"pullSeconds", "is pulled"}, MeasureWords{"initSeconds", "finishes"},
    MeasureWords{"startSeconds", "starts"}, MeasureWords{"drainSeconds", "stops"}};

const MeasureWords& wordsOf(const MeasuredTime& time)
{
    return measureWords.at(static_cast<std::size_t>(time.kind));
}

/// A Pod that turns Ready later than this after its start has been Ready before.
constexpr Duration longestStart = 30min;
/// Setting up a Pod's sandbox can take this long with no pull.
constexpr Duration longestWithoutPull = 2s;

class TimeCollector {
public:
    using enum MeasuredTime::Kind;

    void measure(const ObservedPod& pod, const PodTemplate& podTemplate)
    {
        Time begins =
            pod.bound && *pod.bound - pod.created > longestWithoutPull ? *pod.bound : pod.created;
        bool hasRunAtDeletion = false;
        for (const Container& spec : podTemplate.containers) {
            const auto found = pod.containers.find(spec.name);
            if (found == pod.containers.end() || found->second.runs.empty()) {
                return;
            }
            const ObservedContainer& container = found->second;
            const ObservedRun& last = container.runs.rbegin()->second;
            hasRunAtDeletion |= pod.deleted && last.finished.value_or(never) >= *pod.deleted;
            if (const auto first = container.runs.find(0);
                first != container.runs.end() && begins > 0s) {
                const Duration wait = std::max<Duration>(first->second.started - begins, 0s);
                measurePull(pod, spec, container, wait);
                // The model has no other place for the time that a container takes to be created.
                measureStart(pod, spec, first->second, wait <= longestWithoutPull ? wait : 0s);
            }
            begins = spec.role == Container::Role::Init ? last.finished.value_or(0s) : last.started;
        }
        if (hasRunAtDeletion && pod.gone && pod.gracePeriod > 0s) {
            for (const Container& spec : podTemplate.containers) {
                if (spec.role == Container::Role::Main) {
                    const Duration took = *pod.gone - *pod.deleted;
                    add(Drain, spec, took, took - spec.preStop,
                        spec.preStop > 0s ? "to go once deleted, with preStop"
                                          : "to go once deleted");
                }
            }
        }
    }

    std::vector<MeasuredTime> take() &&
    {
        for (std::size_t index = 0; index < m_times.size(); ++index) {
            std::ranges::sort(m_times[index].samples);
            std::ranges::sort(m_values[index]);
            // A dump has only the last time that a Pod became Ready, which may not be its first.
            std::vector<Duration>& samples = m_times[index].samples;
            const Duration most = 3 * samples[(samples.size() - 1) / 2] + 30s;
            if (m_times[index].kind == Start) {
                samples.erase(std::ranges::upper_bound(samples, most), samples.end());
                m_values[index].resize(samples.size());
            }
            // The upper quartile, since a rollout waits for its slower Pods.
            m_times[index].value = m_values[index][m_values[index].size() * 3 / 4];
        }
        return std::move(m_times);
    }

private:
    void add(MeasuredTime::Kind kind, const Container& spec, Duration sample, Duration value,
             std::string_view source)
    {
        const auto [entry, isNew] = m_positions.try_emplace({kind, spec.image}, m_times.size());
        if (isNew) {
            m_times.push_back({.kind = kind, .image = spec.image, .source = source});
            m_values.emplace_back();
        }
        m_times[entry->second].samples.push_back(std::max<Duration>(sample, 0s));
        m_values[entry->second].push_back(std::clamp<Duration>(value, 0s, 24h));
    }

    void measurePull(const ObservedPod& pod, const Container& spec,
                     const ObservedContainer& container, Duration wait)
    {
        const bool isFirstOnNode = m_pulled.emplace(pod.node, spec.image).second;
        if (container.pull) {
            const Duration rounded =
                std::chrono::round<std::chrono::duration<std::int64_t, std::deci>>(*container.pull);
            add(Pull, spec, rounded, rounded, "by the kubelet's Events");
        } else if (isFirstOnNode && wait > longestWithoutPull && wait < longestStart &&
                   !container.wait) {
            add(Pull, spec, wait, wait, "to start it first on a node");
        }
    }

    void measureStart(const ObservedPod& pod, const Container& spec, const ObservedRun& run,
                      Duration setup)
    {
        if (spec.role == Container::Role::Init && run.finished && run.exitCode == 0) {
            const Duration took = *run.finished - run.started + setup;
            add(Init, spec, took, took, "to run it");
        }
        const std::optional<Probe>& probe =
            spec.startupProbe ? spec.startupProbe : spec.readinessProbe;
        if (!probe || pod.readiness.empty()) {
            return;
        }
        const Time ready = pod.readiness.front().at;
        if (const Duration took = ready - run.started;
            took >= 0s && took < longestStart && ready <= run.finished.value_or(never)) {
            // On average, the program could serve half a period before a probe saw it.
            add(Start, spec, took + setup, took + setup - probe->period / 2,
                "to become Ready, with the wait for a probe");
        }
    }

    std::vector<MeasuredTime> m_times;
    std::vector<std::vector<Duration>> m_values;
    std::map<std::pair<MeasuredTime::Kind, std::string>, std::size_t> m_positions;
    std::set<std::pair<std::string, std::string>> m_pulled; ///< node and image
};

Duration timeInUse(const ImageBehaviour& image, MeasuredTime::Kind kind)
{
    switch (kind) {
    case MeasuredTime::Kind::Pull: return image.pull;
    case MeasuredTime::Kind::Init: return image.init.value_or(image.start);
    case MeasuredTime::Kind::Start: return image.start;
    case MeasuredTime::Kind::Drain: break;
    }
    return image.drain;
}

std::string spreadText(const std::vector<Duration>& samples)
{
    return fmt::format(
        "{} Pod{} took {}{}", samples.size(), samples.size() == 1 ? "" : "s",
        samples.front() == samples.back() ? "" : fmt::format("{} to ", toSeconds(samples.front())),
        secondsText(samples.back()));
}

} // namespace

std::vector<MeasuredTime> measureTimes(const Observations& observations)
{
    TimeCollector collector;
    for (const auto& [key, workload] : observations.workloads) {
        for (const ObservedPod& pod :
             workload.lacksPods ? std::span<const ObservedPod>() : workload.pods) {
            collector.measure(pod, *workload.revisions[pod.revision].podTemplate);
        }
    }
    return std::move(collector).take();
}

Value withMeasuredTimes(const Value& images, std::span<const MeasuredTime> times,
                        const std::set<std::string>& unmeasured)
{
    std::map<std::string, Value> byImage;
    for (const Member& written : images.members()) {
        byImage[written.key] = written.value;
    }
    const auto fill = [&](const std::string& image, const MeasuredTime& time) {
        if (Value& entry = byImage[image]; !entry[wordsOf(time).key].isSet()) {
            entry = entry.with(wordsOf(time).key, Value::number(toSeconds(time.value)));
        }
    };
    std::map<std::string_view, std::vector<const MeasuredTime*>> byRepository;
    for (const MeasuredTime& time : times) {
        fill(time.image, time);
        byRepository[imageRepository(time.image)].push_back(&time);
    }
    for (const std::string& image : unmeasured) {
        for (const MeasuredTime* time :
             byRepository[imageRepository(image)] | std::views::reverse) {
            fill(image, *time);
        }
    }
    std::vector<Member> members;
    members.reserve(byImage.size());
    for (auto& [image, entry] : byImage) {
        members.push_back({image, std::move(entry)});
    }
    return times.empty() ? images : Value::map(std::move(members));
}

std::vector<Note> measuredNotes(std::span<const MeasuredTime> times, const Track& track)
{
    std::vector<std::string> images;
    for (const auto& podTemplate : track.focusDemand().templates) {
        for (const Container& container : podTemplate->containers) {
            addOnce(images, container.image);
        }
    }
    std::vector<Note> notes;
    for (const std::string& image : images) {
        std::vector<std::string> borrowed;
        for (std::size_t index = 0; index < measureWords.size(); ++index) {
            const auto kind = static_cast<MeasuredTime::Kind>(index);
            const auto isInUse = [&](const MeasuredTime& time) {
                return time.kind == kind && time.value == timeInUse(track.image(image), kind) &&
                       imageRepository(time.image) == imageRepository(image);
            };
            const auto own = std::ranges::find_if(times, [&](const MeasuredTime& time) {
                return time.image == image && isInUse(time);
            });
            if (own != times.end()) {
                notes.push_back({.kind = Note::Kind::Measured,
                                 .text = fmt::format("{} {} in {}, as measured: {} {}.", image,
                                                     wordsOf(*own).verb, secondsText(own->value),
                                                     spreadText(own->samples), own->source),
                                 .field = {fmt::format("images.{}.{}", image, wordsOf(*own).key)}});
            } else if (const auto other = std::ranges::find_if(times, isInUse);
                       other != times.end()) {
                borrowed.push_back(
                    fmt::format("{} in {}", wordsOf(*other).verb, secondsText(other->value)));
            }
        }
        if (!borrowed.empty()) {
            notes.push_back({.text = fmt::format("{} {}, as measured for another tag.", image,
                                                 joinNames(borrowed)),
                             .field = {"images." + image}});
        }
    }
    return notes;
}

} // namespace rollscope::input

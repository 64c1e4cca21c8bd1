#include "model/kubernetes/runtime/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace rollscope::kubernetes {
namespace {

/// Kubernetes leaves out vowels and the digits that look like them, so that no word appears.
constexpr std::string_view nameAlphabet = "bcdfghjklmnpqrstvwxz2456789";
constexpr std::size_t longestLabel = 12;

std::uint32_t fnv1a(std::string_view text)
{
    std::uint32_t hash = 2166136261U;
    for (const char character : text) {
        hash = (hash ^ static_cast<unsigned char>(character)) * 16777619U;
    }
    return hash;
}

struct ImageName {
    std::string_view repository;
    std::string_view tag;
};

ImageName splitImage(std::string_view image)
{
    const std::size_t at = image.find('@');
    const std::string_view named = image.substr(0, at);
    const std::size_t colon = named.find(':', named.rfind('/') + 1);
    if (colon != std::string_view::npos) {
        return {named.substr(0, colon), named.substr(colon + 1)};
    }
    if (at != std::string_view::npos) {
        return {named, image.substr(image.rfind(':') + 1, 7)};
    }
    return {named, "latest"};
}

std::string tagLabel(std::string_view tag)
{
    // Long tags tend to differ at their ends.
    if (tag.size() > longestLabel) {
        return std::string(tag.substr(tag.size() - longestLabel));
    }
    // Prefix a tag without digits, or "the latest ReplicaSet" would be ambiguous.
    if (tag.find_first_of("0123456789") == std::string_view::npos) {
        return fmt::format(":{}", tag);
    }
    // Prefix a bare version number, or it would run into a count: "200 1.27 Pods".
    const std::string_view major = tag.substr(0, tag.find_first_of(".-"));
    const bool isNumber =
        !major.empty() && major.find_first_not_of("0123456789") == std::string_view::npos;
    return fmt::format("{}{}", isNumber ? "v" : "", tag);
}

} // namespace

std::string templateHash(std::string_view identity)
{
    std::string hash = std::to_string(fnv1a(identity));
    for (char& digit : hash) {
        digit = nameAlphabet[static_cast<std::size_t>(digit) % nameAlphabet.size()];
    }
    return hash;
}

std::string podName(std::string_view revisionName, int ordinal)
{
    constexpr std::size_t longestPrefix = 58;
    // The stride shares no factor with 27^5, so it visits every suffix before it repeats.
    constexpr std::uint64_t stride = 8'868'112;
    std::uint64_t number = fnv1a(revisionName) + static_cast<std::uint64_t>(ordinal) * stride;
    std::string name = fmt::format("{}-", revisionName).substr(0, longestPrefix);
    for (int letter = 0; letter < 5; ++letter) {
        name += nameAlphabet[number % nameAlphabet.size()];
        number /= nameAlphabet.size();
    }
    return name;
}

std::string_view imageRepository(std::string_view image)
{
    return splitImage(image).repository;
}

Version VersionNamer::versionFor(WorkloadId owner, const PodTemplate& podTemplate,
                                 const std::string& revisionName)
{
    History& history = m_histories[owner];
    const auto [entry, isNew] = history.versions.try_emplace(revisionName);
    Version& version = entry->second;
    if (!isNew) {
        return version;
    }
    const ImageName image = splitImage(podTemplate.mainContainer().image);
    int& nextHue = m_nextHues[std::string(image.repository)];
    version.hue = std::max(history.nextHue, nextHue);
    history.nextHue = nextHue = version.hue + 1;

    const std::string tag = tagLabel(image.tag);
    version.label = tag;
    for (std::size_t& uses = history.tagUses[tag]; !history.labels.insert(version.label).second;) {
        ++uses;
        version.label =
            uses < 26 ? tag + static_cast<char>('a' + uses) : fmt::format("{}.{}", tag, uses);
    }
    return version;
}

} // namespace rollscope::kubernetes

#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/input/scenario.h"

namespace rollscope::input {

inline constexpr double mostRequestsPerSecond = 1'000'000;

/// Reads free text. An unquoted number is accepted as text.
std::optional<std::string> readText(const FieldReader& field);

std::map<std::string, ImageBehaviour, std::less<>> readImages(const FieldReader& images);
std::optional<TrafficSettings> readTraffic(const FieldReader& traffic);
std::optional<GuardSettings> readGuards(const FieldReader& guards);

} // namespace rollscope::input

#pragma once

#include "model/scenario/scenario.h"
#include "model/source/field_reader.h"

namespace rollscope {

inline constexpr double mostRequestsPerSecond = 1'000'000;

/// Text for people, which needs no quotes even if it looks like a number.
std::optional<std::string> readText(const FieldReader& field);

std::map<std::string, ImageBehaviour, std::less<>> readImages(const FieldReader& images);
std::optional<TrafficSettings> readTraffic(const FieldReader& traffic);
std::optional<GuardSettings> readGuards(const FieldReader& guards);

} // namespace rollscope

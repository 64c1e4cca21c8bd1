#pragma once

#include <QWidget>

#include <span>

namespace rollscope {

/// Where an arrow key leads among tiles that are given in reading order; null at the edge.
QWidget* tileBeside(std::span<QWidget* const> tiles, const QWidget& from, int arrowKey);

} // namespace rollscope

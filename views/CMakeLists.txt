add_library(rollscope_views STATIC)
rollscope_sources(rollscope_views ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(rollscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(rollscope_views PUBLIC rollscope_model Qt6::Widgets Qt6::Charts Qt6::Svg)
target_precompile_headers(rollscope_views PRIVATE
    ${ROLLSCOPE_STANDARD_HEADERS} <QPainter> <QPainterPath> <QWidget> <QMouseEvent>)

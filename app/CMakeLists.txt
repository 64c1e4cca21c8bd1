add_library(rollscope_app STATIC)
rollscope_sources(rollscope_app ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(rollscope_app PROPERTIES AUTOMOC ON)
target_link_libraries(rollscope_app PUBLIC rollscope_views PRIVATE GIF::GIF nlohmann_json::nlohmann_json)
target_compile_definitions(rollscope_app PRIVATE ROLLSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(rollscope_app PRIVATE
    ${ROLLSCOPE_STANDARD_HEADERS} <QApplication> <QMainWindow> <QPainter>)

file(GLOB_RECURSE data CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/scenarios/* ${PROJECT_SOURCE_DIR}/interview/* ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(rollscope_app data PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${data})

add_executable(rollscope main.cpp)
target_link_libraries(rollscope PRIVATE rollscope_app)

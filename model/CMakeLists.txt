add_library(rollscope_model STATIC)
rollscope_sources(rollscope_model ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rollscope_model
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::libyaml)
target_precompile_headers(rollscope_model PRIVATE ${ROLLSCOPE_STANDARD_HEADERS})

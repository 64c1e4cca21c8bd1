add_library(rollscope_test_support STATIC)
rollscope_sources(rollscope_test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_link_libraries(rollscope_test_support PUBLIC rollscope_model Qt6::Test Qt6::Widgets)
target_precompile_headers(rollscope_test_support PRIVATE ${ROLLSCOPE_STANDARD_HEADERS} <QTest>)

# One executable for each layer keeps linking short. Tests name files from the project's root.
function(rollscope_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
    add_executable(${name} main.cpp)
    foreach(folder IN LISTS arg_FOLDERS)
        rollscope_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    endforeach()
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE rollscope_test_support ${arg_LIBRARIES})
    target_precompile_headers(${name} PRIVATE ${ROLLSCOPE_STANDARD_HEADERS} <QTest>)
    # Tests spend their time in the libraries, so optimising them would only lengthen the build.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O0>)

    set(registration ${CMAKE_CURRENT_BINARY_DIR}/${name}_suites.cmake)
    file(GENERATE OUTPUT ${registration} CONTENT
"include([[${PROJECT_SOURCE_DIR}/cmake/RegisterSuites.cmake]])
rollscope_register_suites(${name} [[$<TARGET_FILE:${name}>]] [[${PROJECT_SOURCE_DIR}]])
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${registration})
endfunction()

rollscope_tests(model_tests FOLDERS model conformance LIBRARIES nlohmann_json::nlohmann_json)
rollscope_tests(view_tests FOLDERS views LIBRARIES rollscope_views)
rollscope_tests(app_tests FOLDERS app LIBRARIES rollscope_app nlohmann_json::nlohmann_json)
add_dependencies(app_tests rollscope)

# Not a test: times depend on the machine.
add_executable(benchmarks)
rollscope_sources(benchmarks ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks)
target_link_libraries(benchmarks PRIVATE rollscope_app Qt6::Test)

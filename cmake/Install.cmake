# What `cmake --install` puts in place. Scenarios and icons are compiled into the program.
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${data}/doc/rollscope)
configure_file(packaging/rollscope.1.in rollscope.1 @ONLY)

install(TARGETS rollscope)
install(FILES ${PROJECT_BINARY_DIR}/rollscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/rollscope.bash DESTINATION ${data}/bash-completion/completions RENAME rollscope)
install(FILES packaging/rollscope.desktop DESTINATION ${data}/applications)
install(FILES packaging/rollscope.metainfo.xml DESTINATION ${data}/metainfo
    RENAME local.rollscope.Rollscope.metainfo.xml)
install(FILES packaging/rollscope.mime.xml DESTINATION ${data}/mime/packages RENAME rollscope.xml)
install(FILES resources/rollscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES resources/scenario.schema.json DESTINATION ${data}/rollscope)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md packaging/copyright DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})

# The Debian package, which packaging/package.sh makes.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME rollscope)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "step-by-step view of a Kubernetes Deployment's rollout")
set(CPACK_PACKAGE_DESCRIPTION
"Rollscope simulates how a Deployment rolls out and explains each step:
RollingUpdate beside Recreate, the scheduler's filter, score and bind, a
stalled release and its undo. It has lessons and interview drills, opens
your own manifests, and needs no cluster.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianPolicy.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, where dpkg-shlibdeps cannot see them: Qt's platform plugins, and fonts.
# The SVG plugins were part of libqt6svg6 until Debian 13.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7.2-5~), fonts-inter, fonts-jetbrains-mono")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, qt6-wayland")

include(CPack)

# Run by CPack on the staged files. Debian wants a changelog, and it and manual pages compressed.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/rollscope/changelog
"rollscope (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source tree, whose git history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(CHMOD ${share}/doc/rollscope/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

execute_process(COMMAND gzip -9 --no-name doc/rollscope/changelog man/man1/rollscope.1
    WORKING_DIRECTORY ${share} COMMAND_ERROR_IS_FATAL ANY)

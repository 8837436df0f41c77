# shellcheck shell=bash
# The input that the tests of --from and of the explorer's paths share.

# reach_jar: writes app.jar, in which each nested class is reached in another way, or not at all.
reach_jar() {
    cp -r "$(fixture reach)" classes
    write classes/META-INF/MANIFEST.MF <<<'Main-Class: app.Main'
    write "classes/META-INF/services/app.Main\$Plugin" <<<"app.Main\$Provider"
    write "classes/META-INF/services/app.Main\$UnusedService" <<<"app.Main\$UnusedProvider"
    write classes/app/settings.properties <<<"class = app.Main\$InSettings"
    make_jar app.jar classes
}

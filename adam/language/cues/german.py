"""German cues."""

CUES = {
    "reassurance": r"""
        kein (problem|stress|ding)|keine (sorge|eile|ahnung|fehler)|nein,? danke|nicht (schlecht|falsch)
    """,
    "refusal": r"^(nein|nee|nö|falsch|stopp|nicht so|so nicht|hör auf)|^(halt|warte|moment)(?=\s*([,.!]|$))",
    "correction": r"""
        (ist|war) (\w+ )?(falsch|nicht (richtig|korrekt))|stimmt (so )?nicht|nicht,? was ich
        ich (meinte|sagte)|ich (habe|hab|hatte) (\w+ ){0,3}gesagt
        du hast (\w+ ){0,4}(vergessen|übersehen|kaputt\w*|ignoriert)|rückgängig
        (der|die|das|den) falschen? \w+|falsch verstanden
    """,
    "challenge": r"(warum|wieso) hast du|bist du (dir )?sicher|was machst du",
    "objection": r"^(warum|wieso|sollten wir nicht)|(brauchen wir|ist) (\w+ )?wirklich|ich dachte",
    "denial": r"(ist|sind|hat|gibt) (\w+ )?(nicht|keine?n?)",
    "reversal": r"entferne|wieder zurück|von vorne?",
    "prohibition": r"""
        bitte (nicht|keine?n?)|(sollst|darfst) (\w+ )?nicht|ich (will|möchte) (\w+ )?(nicht|keine?n?)
    """,
    "alternative": r"stattdessen|anstatt|statt|sondern",
    "doubt": r"^(aber|eigentlich|doch)|ich glaube nicht|unnötig|nochmal",
    "complaint": r"""
        (funktioniert|geht|klappt|läuft) (\w+ )?nicht|schlägt fehl|fehlgeschlagen|kaputt|stürzt ab
    """,
    "persistence": r"immer noch|noch immer|weiterhin|(gleiche|selbe|derselbe)r? fehler",
    "directive": r"""
        ab (jetzt|sofort)|von nun an|in zukunft|(zu)?künftig|merke? dir|denk daran|niemals|nie wieder
        (^|bitte )(immer(?! noch| wieder)|nie)
        (verwende|benutze|nutze|nimm|schreibe?|mache?|führe|committe|pushe) (\w+ )?(immer|nie)
    """,
    "preference": r"""
        ich (möchte|bevorzuge|will)|lieber|achte darauf|vergiss nicht|sollten?|muss|immer|bevor|nur
    """,
    "fact": r"zur info|absichtlich|mit absicht|wir (verwenden|benutzen|nutzen)|(doku\w*|readme) ist veraltet",
    "information": r"übrigens|liegt (in|unter)|heißt|veraltet|umbenannt",
    "wish": r"ich wünschte|wäre (\w+ )?(schön|toll|gut|praktisch),? wenn|warum kannst du nicht",
    "request": r"kannst du (\w+ )?auch|gibt es eine möglichkeit|(ist|wäre) es möglich",
    "praise": r"""
        ^(perfekt|prima|klasse|toll|ausgezeichnet|wunderbar|sehr gut|genau so)|gut gemacht|gute arbeit
    """,
    "admission": r"(du hast|sie haben) (\w+ )?recht|mein fehler|entschuldig\w+|tut mir leid",
    "concession": r"guter (punkt|hinweis|einwand)|^(stimmt|verstanden)",
    "diagnosis": r"(das problem|der fehler|die ursache) (ist|war|liegt)",
    "done": r"fertig|erledigt|behoben|abgeschlossen",
    "giving_up": r"ich konnte( \w+){0,3} nicht (beheben|lösen)",
    "unfinished": r"schlägt (immer )?noch fehl|noch offen",
    "excuse": r"unabhängig von|schon vorher",
    "inability": r"ich habe keinen zugriff",
}

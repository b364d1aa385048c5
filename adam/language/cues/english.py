"""English cues. This table names every cue; the other languages fill in what they can."""

CUES = {
    # Blanked out before any other cue is looked for.
    "reassurance": r"""
        no,? (thanks|thank you|(thats|its) (all|fine|ok|okay|good|enough)|looks good|im good|need(?! to| for))
        no (worries|problems?|rush|hurry|pressure|idea|big deal)|never ?mind|dont worry
        nothing (is |was )?(broken?|fail\w+|wrong)
        (not|isnt|anything|whats|what is|what went) wrong|if im wrong|i was wrong|not bad
        no longer fails|(no|without|zero) (more |new )?(errors?|failures?|issues?)|dont (know|mind|care)
    """,
    # A prompt's first words.
    "refusal": r"""
        ^(no+|nope|nah|wrong|incorrect|stop|wait|hold on|hang on)(?=\s*([,.!:;…—–-]|$))|^(nope|nah|no no)
        ^no (i|im|ive|we|you|its|it|that|thats|this|the|just|use|dont|do|not|please|keep|put|make|run|lets)
        ^stop (\w+ing|that|it|there)|^wait (no|what|why|did|you|that|thats|i)
        ^not (that|this|like|there|quite)
    """,
    "correction": r"""
        (undo|revert|roll ?back) the (last|previous)|^use \S+ not \S+
        (thats|that is|this is|its|it is|youre|you are) (\w+ )?(wrong|incorrect|backwards|mistaken)
        (thats|that is|this is|its) not (\w+ )?(right|correct|true|it|the|how|what|where|why)
        (that|this) isnt (\w+ )?(right|correct|true|it|the|how|what|where|why)
        not what i
        i (meant|said|told you|already (said|told)|asked (you|for))
        i (didnt|did not|never) (ask|asked|say|said|mean|want)
        my point (is|was)|im (talking about|asking (for|about))|the wrong \w+|^wrong
        you (\w+ )?(forgot|missed|broke|ignored|misunderstood|misread|skipped|messed)
        you (shouldnt|should not|should) have
        you (\w+ )?(didnt|did not|havent|were supposed|werent supposed|keep \w+ing|were not)
        (undo|revert|roll ?back) (that|this|it|those|your|what you)|(put|change|switch) (it|that|them) back
        (does not|doesnt)( \w+)? make( \w+){0,3} sense|makes no sense|how many times|start over
    """,
    # A correction in the form of a question.
    "challenge": r"""
        why (did|would|are|do|have|didnt|havent|arent|dont) you|are you sure|who (told|asked) you
        what are you doing|didnt (i|we) (say|tell|ask|agree)|did you (just|even|really)|wtf
        what the (hell|fuck)
    """,
    "prohibition": r"""
        (^|(?<=, )|but |and |please |just )(dont|do not|avoid) (?!forget|see|have|think|understand)\w+
        (i|we) (dont|do not) (want|like)|we dont need|dont like|(should|must) not|shouldnt|mustnt
        no need (to|for)|better not
    """,
    "alternative": r"""
        instead|rather than|(?<=, )not \w+|(?<=› )not|(?<=[,;] )use|use \S+ not|should (be|have been|use)
        supposed to
    """,
    "doubt": r"""
        ^(but|however|actually|hm+|u+h*m+|ugh|huh|oh no|sorry|i mean|almost|well)
        i (dont|do not) think|not (really|quite|exactly|needed|necessary)|unnecessary|unneeded|already
        too (much|many|long|big|small|complex|complicated|verbose)|overkill|over-?engineer\w*|undo|revert
        roll ?back|try again|id rather|almost (there|right|correct)|(is|are) not|isnt
    """,
    "complaint": r"""
        (doesnt|didnt|dont|isnt|not|wont|arent) (\w+ )?(work|load|show|compil|build|run|pass)\w*
        fail(s|ed|ing)|broken?|crash(es|ed|ing)|i (dont|do not|cant|cannot) see
        nothing (happens|happened|changed)|(is|are) (missing|gone|wrong|empty)|disappeared
        (getting|got|get) (an|this|the) error|something(s| is)? (wrong|off)|worse
        now (im getting|i get|it (just|only|wont))
    """,
    "persistence": r"""
        still (\w+ )?(not|no|doesnt|dont|isnt|cant|wont|fail\w*|broken|wrong|see\w*|get\w*|show\w*|happen\w*)
        still (the same|there|errors?|crash\w*|(look|read|say|use|ha|return|throw)s)
        still \w+ing (in|to|the|a|an)
        (is|are) still|same (error|issue|problem)|(didnt|did not|doesnt) (fix|help|solve)|not fixed
        no (change|difference)
    """,
    "directive": r"""
        (can|could) (you|we) (always|never)
        from now on|going forward|from here on|henceforth|in (the )?future,|next time,|for future reference
        as a rule
        (^|(?<=[,:] )|and |but |please |to |sure you )(always|never) (?!\w+([^e]ed|[^s]s|een)\b|the)\w+
        (should|must|shall) (always|never)|(you|we) (always|never) (?!\w+[^e]ed\b|got|had)\w+
        i (always|never) (want|prefer)
        (^|please |and |also )remember( to| that| this|(?=[:,]))|memori[sz]e|(dont|do not) ever
        (ever|never( \w+){1,3}) again|(not|dont)( \w+){1,5} ever|(every time|whenever|each time|any ?time) you
        (in|for) (all|every) (future|sessions?)
        (add|save|put) (this|that|it) (to|in) (your )?(memory|claude\.md)
        (make a )?note (this|that down|of this)
    """,
    "preference": r"""
        i (\w+ )?(prefer|like|want|expect)|id (\w+ )?(like|prefer|rather|love)|make sure|be sure|ensure
        keep in mind|(dont|do not) forget|should|must|(need|have) to|always|never|only|before|after|first
        convention|style|did you|yourself|consistent|every|each time|by default
    """,
    "fact": r"""
        fyi|for your (\w+ )?information|just so you know|for the record|on purpose|intentional(ly)?|by design
        (docs?|documentation|readme|guide|instructions) (\w+ ){0,2}(outdated|out of date|stale|obsolete|wrong)
        (in|for) this (repo|project|codebase),? we
        (this|our) (repo|project|codebase|team|machine) (only )?(uses|has no|runs)
        ^(actually,? )?we (use|dont use|no longer use|switched to|moved to|migrated to)
    """,
    "information": r"""
        note that|btw|by the way|keep in mind|(its|it is|is) called|lives? (in|at|on|under)
        (is|are) (located|deployed|hosted)|(is|was|been|are) (deprecated|renamed|moved|replaced)
        we (use|dont use)|runs on|actually (is|in|uses)
    """,
    "wish": r"""
        i wish|if only|(would|itd|d) be (\w+ )?(nice|great|cool|handy|useful|helpful) (if|to have)
        why cant (you|claude)
        is there (a|any) (way|tool|skill|command) (for you|to (automat|make you|have you|get you)\w*|that)
        (need|want|have) a (skill|tool|command|way) (for|to|that)|too bad you|can you also learn
    """,
    "praise": r"""
        ^(perfect|great|excellent|awesome|nice|brilliant|beautiful|amazing|fantastic|wonderful)
        ^(exactly|love it|lgtm)
        (good|great|nice|excellent|amazing) (job|work)|well done
        (thats|it is|its|this is) (perfect|great|exactly)
        (works|worked|looks) (great|perfect(ly)?|good|like a charm)|^(that|it) work(s|ed)(?=[,.!]|$)|i love
        nailed it
    """,
    # The rest are the assistant's words.
    "admission": r"""
        (youre|you are|you were) (\w+ )?(right|correct)|my (mistake|bad|error|fault|apologies)|i apologi[sz]e
        sorry
        i (should(nt| not)? have|misunderstood|misread|missed|forgot|overlooked|was wrong|mistakenly)
        i (incorrectly|wrongly|accidentally)|(thanks|thank you) for (the )?(correct|clarif|catch)\w+|oops
    """,
    "concession": r"""
        (good|great|fair|excellent|nice) (catch|point|call|correction)
        ^(right|ah|agreed|understood|got it|fair|true)|revert(ed|ing)?|roll(ed|ing) back|undo(ing|ne)?
        i see (the|what|now)|^fixed
    """,
    "done": r"""
        done|fixed|completed?|implemented|resolved|ready|all set|should (now )?work|now works
        (tests?|checks?) pass\w*|successfully|should (now|be)|try (it|again|now)|pushed|deployed
    """,
    "inability": r"""
        i (dont|do not) have (access|a way|the ability|a tool|any tool)
        i (cant|cannot|am unable to) (access|open|browse|see)|im (not able|unable) to (access|open|browse|see)
    """,
}

"""English cues. This table names every cue; each other language has the same names."""

# After "always" or "never", these describe what happens. Any other word is taken for an order.
_DESCRIBES = (
    r"\w+([^e]ed|[^su]s|een)|(?!bring|ping)\w+ing|the|an?|this|that|in|on|at|so|too|before|once|really|quite"
    r"|did|had|got|was|were|ran|saw|said|told|knew|thought|heard|made|came|went|found|took|wrote|sent|meant"
    r"|gave|built|done|happen|fail|crash|seem|get|see|know|end up|true|false|null|empty|there"
    r"|happy|glad|nice|good|great|fun|welcome|ready"
)
_ORDER = rf"(always|never) (?!({_DESCRIBES})\b)\w+"
_OWN_PLAN = r"(i|it|this|we (may|might|could|will))"
_SUBJECT = r"(the|it|its|this|that|these|those|they|i|my|our|there|you)\b"
_NOT = r"((is|are|was|were|does|did|has|have)( not|nt)|wont|cant|cannot|no longer)"
_STALE = r"(outdated|out of date|stale|obsolete|deprecated|no longer (true|right|correct|valid|the case))"

CUES = {
    # Blanked out before any other cue is looked for.
    "reassurance": r"""
        no,? (thanks|thank you|(thats|its|(this|that|it) is) (all|fine|ok|okay|good|enough))
        no,? (looks good|im good|need(?! to| for))
        no (worries|problems?|rush|hurry|pressure|idea|big deal)|never ?mind|dont worry
        nothing (is |was )?(broken?|fail\w+|wrong)
        (not|isnt|anything|whats|what is|what went) wrong|if im wrong|i was wrong|not bad
        no longer fails|(no|without|zero) (more |new )?(errors?|failures?|issues?)|dont (know|mind|care)
    """,
    # A prompt's first words.
    "refusal": r"""
        ^(no+|nope|nah|wrong|incorrect|stop|wait|hold on|hang on)(?=\s*([,.!:;…—–-]|$))|^(nope|nah|no no)
        ^no (i|im|ive|we|you|its|it|that|thats|this|the|just|use|dont|do|not|please|keep|put|make|run|lets)
        ^no (remove|revert|undo|leave|go back)
        ^stop (\w+ing|that|it|there)|^wait (no|what|why|did|you|that|thats|i)
        ^not (that|this|like|there|quite|as|in|the)
    """,
    "correction": rf"""
        (undo|revert|roll ?back) the (last|previous)|^use \S+ not \S+
        (thats|that is|this is|its|it is|youre|you are) (\w+ )?(wrong|incorrect|backwards|mistaken)
        (thats|that is|this is|its) not (\w+ )?(right|correct|true|it|the|how|what|where|why)
        (that|this) isnt (\w+ )?(right|correct|true|it|the|how|what|where|why)
        not what i
        i (actually |really )?(meant|said|told you|already (said|told)|asked (you|for))
        i (didnt|did not|never) (ask|asked|say|said|mean|want)
        my point (is|was)|(im|i am|i was) (talking about|asking (for|about)|referring to)
        the correct (\w+ ){{1,2}}(is|was)|the wrong \w+|^wrong
        you (\w+ )?(forgot|missed|broke|ignored|misunderstood|misread|skipped|messed)
        you (shouldnt|should not|should) have
        (?<!if )you (\w+ )?(didnt|did not|havent|were supposed|werent supposed|keep \w+ing|were not)
        ^you (always|never)|i (\w+ )?(undid|reverted|rolled back)|(thats|that is|this is) {_STALE}
        (undo|revert|roll ?back) (that|this|it|those|your|what you)|(put|change|switch) (it|that|them) back
        (does not|doesnt)( \w+)? make( \w+){{0,3}} sense|makes no sense|how many times|start over
    """,
    # A correction in the form of a question.
    "challenge": r"""
        why (did|would|are|do|have|didnt|havent|arent|dont) you|why you|are you sure|who (told|asked) you
        what are you doing|didnt (i|we) (say|tell|ask|agree)|did you (just|even|really)|wtf
        what the (hell|fuck)
    """,
    # A milder one, which may be a real question.
    "objection": r"""
        (^|(?<=, )|but |and )(why|isnt|arent|doesnt|didnt|wasnt|shouldnt|wouldnt|couldnt|cant we|dont we)
        (do|did|does|is|are) (we|you|it|this|that) (really|even|actually|still)
        (is|are) (\w+ ){1,3}(necessary|needed)|i thought|im confused|i (dont|do not) (understand|get|follow)
    """,
    # Says that something is not so.
    "denial": rf"""
        (?<!\bi )(?<!\bwe )(?<!if it )(?<!if you ){_NOT}|(its|thats|theyre) not|(theres|there (is|are)) no
        (?<!\bi )(?<!if we )(do not|dont) (\w+ )?(match|follow|exist|have|use)
    """,
    "reversal": r"""
        (^|(?<=, )|(you|we|lets|please|just) )(remove|drop|revert|undo|restore|get rid of|take out)
        (go|change|switch|move|put|bring) (\w+ ){0,2}back|from scratch|on second thought
    """,
    "prohibition": r"""
        (^|(?<=, )|but |and |please |just )(dont|do not|avoid) (?!forget|see|have|think|understand)\w+
        (i|we) (dont|do not) (want|like)|we dont need|dont like|(should|must) not|shouldnt|mustnt
        no need (to|for)
    """,
    "alternative": r"""
        instead|rather than|(?<=, )not \w+|(?<=› )not|(?<=[,;] )use|use \S+ not
        should(?! (i|we|not|also|always|never)\b)(?<!we should)|supposed to
    """,
    "doubt": r"""
        ^(but|however|actually|hm+|u+h*m+|ugh|huh|oh no|sorry|i mean|almost|well)|(?<=\w )but|however
        i (dont|do not) think|not (really|quite|exactly|needed|necessary)|unnecessary|unneeded|already
        too (much|many|long|big|small|complex|complicated|verbose)|overkill|over-?engineer\w*|undo|revert
        roll ?back|try again|id rather|almost (there|right|correct)|actually
    """,
    "complaint": r"""
        (doesnt|didnt|dont|isnt|not|wont|arent) (\w+ )?(work|load|show|compil|build|run|pass)\w*
        fail(s|ed|ing)|(tests?|lint|build|ci|checks?) fail\w*|broken?|crash(es|ed|ing)
        i (dont|do not|didnt|cant|cannot) see|i (would have |had )?expected
        (shows?|showing|returns?) (no|nothing)
        nothing (happens|happened|changed)|(is|are|be) (missing|gone|wrong|empty)|disappeared
        (getting|got|get) (an|this|the) error|something(s| is)? (wrong|off)|worse
        now (im getting|i get|it (just|only|wont)|when)
        (i|we)(m| am)? (\w+ )?(get|got|getting|see|seeing) (\w+ ){0,3}(errors?|warnings?)
        (hangs|freezes|stuck|timed out|times out|throws|panics|buggy|weird|strange|regress(ed|ion))
        (it|that|this) only \w+s|not (good|ok|okay|right|correct)|doesnt (look|seem|feel) (right|good)
    """,
    "persistence": r"""
        still (\w+ )?(not|no|doesnt|dont|isnt|cant|wont|fail\w*|broken|wrong|see\w*|get\w*|show\w*|happen\w*)
        still (the same|there|have|\w+s|\w+ing)|(did|does) still
        (is|are) still|same (error|issue|problem)|(didnt|did not|doesnt) (fix|help|solve)|not fixed
        no (change|difference)
    """,
    "directive": rf"""
        (can|could) (you|we) {_ORDER}|(^|(?<=[,:] )|please |sure (you|to) |(remember|you) to ){_ORDER}
        ^(?!{_SUBJECT}).* (and|but) {_ORDER}|we {_ORDER}|i (always|never) (want|prefer)
        (?<!this )(?<!that )(?<!it )(should|must|shall) (?!\w+ have\b){_ORDER}
        from now on|from here on|henceforth|^for future reference|(in|for) (all|every) (future|sessions?)
        (going forward(?! with)|in (the )?future,|next time,|as a rule)(?!,? {_OWN_PLAN}\b)
        (^|please |and |also )remember( to| that| this|(?=[:,]))|(^|please |and )memori[sz]e
        (^|(?<=, )|please |and )((dont|do not) ever|(dont|do not) (do|let) (that|this|it) (\w+ )?again)
        ^(every time|whenever|each time|any ?time) you [^,\n]+, (?!{_SUBJECT})\w+
        (add|save|put) (this|that|it) (to|in) (your )?(memory|claude\.md)
        (make a )?note (this|that down|of this)
    """,
    "preference": r"""
        i (\w+ )?(prefer|like|want|expect)|id (\w+ )?(like|prefer|rather|love)|make sure|be sure|ensure
        keep in mind|(dont|do not) forget|should|must|(need|have) to|always|never|only|before|after|first
        convention|style|did you|yourself|consistent|every|each time|by default
    """,
    "fact": rf"""
        fyi|for your (\w+ )?information|just so you know|for the record|on purpose|intentional(ly)?|by design
        (docs?|documentation|readme|guide|instructions) (\w+ ){{0,2}}({_STALE}|wrong)
        (thats|its|(that|this|it|those|these)( \w+)? (is|are)) (\w+ )?{_STALE}
        (in|for) this (repo|project|codebase),? we
        (this|our) (repo|project|codebase|team|machine) (only )?(uses|has no|runs)
        ^(actually,? )?we (use|dont use|no longer use|switched to|moved to|migrated to)
    """,
    "information": r"""
        note that|btw|by the way|keep in mind|(its|it is|is) called|lives? (in|at|on|under)
        (is|are) (located|deployed|hosted)|(is|was|been|are) (deprecated|renamed|moved|replaced)
        we (use|dont use)|runs on|actually (is|in|uses)|no longer (exists?|supported|supports?|used)
        (was|were|been) (dropped|removed|retired) in|(doesnt|does not) exist any ?more
    """,
    "wish": r"""
        i wish|if only|(would|itd|d) be (\w+ )?(nice|great|cool|handy|useful|helpful) (if|to have)
        why cant (you|claude)
        is there (a|any) (way|tool|skill|command) (for you|to (automat|make you|have you|get you)\w*|that)
        (need|want|have) a (skill|tool|command|way) (for|to|that)|too bad you
    """,
    # Asks for more than is there, which may be a gap or just the next task.
    "request": r"""
        (can|could|would) (you|it) (please )?also|(is|isnt) there (a|any|some|no) (\w+ )?(way|option)
        any way (to|of|we|you|i)|(is it|would it be) possible (to|for)|are you able to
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
        (good|great|fair|excellent|nice) (catch|point|call|correction)|revert(ed|ing)?|roll(ed|ing) back
        undo(ing|ne)?|^(fixed|agreed|fair|true)
    """,
    "diagnosis": r"""
        the (real |actual )?(issue|problem|bug|error|cause|failure) (is|was)|root cause|^(ah|right|i see)
        (thats|this is|its|fails|failing) because
    """,
    "done": r"""
        done|fixed|completed?|implemented|resolved|ready|all set|should (now )?work|now works
        (tests?|checks?) pass\w*|successfully|should (now|be)|try (it|again|now)|pushed|deployed
    """,
    "giving_up": r"""
        i (couldnt|could not|cant|cannot|(was|am) (unable|not able) to|wasnt able to) (fix|get|solve|resolve)
        i (couldnt|could not|cant|cannot|(was|am) unable to|wasnt able to) (finish|complete|proceed)
        i (couldnt|could not)(?=[.!]|$)|i give up|im (stuck|out of ideas)
    """,
    "unfinished": r"""
        still (fail(s|ing)|broken|not (done|working))|^remaining(?=:)|left to do|havent (finished|fixed)
        (could|can) you (please )?(share|provide|paste|clarify|confirm|tell me)
        which (one |option |approach )?(do|would) you (want|prefer)
    """,
    "excuse": r"pre-?existing|unrelated|not related|before my changes?|already fail\w+|flaky",
    "inability": r"""
        i (dont|do not) have (access|a way|the ability|a tool|any tool)
        i (cant|cannot|am unable to) (access|open|browse|see)|im (not able|unable) to (access|open|browse|see)
    """,
}

"""Spanish cues."""

CUES = {
    "reassurance": r"""
        no (te preocupes|pasa nada|hay (problema|prisa|errores)|importa)|no,? gracias|no est[aá] mal
    """,
    "refusal": r"^(as[ií] no|eso no|incorrecto)|^(espera|para|alto|mal)(?=\s*([,.!]|$))",
    "correction": r"""
        est[aá] mal|es incorrecto|no es (as[ií]|eso|correcto|lo que)|te (dije|ped[ií]|he dicho|equivocas\w*)
        me refer[ií]a|quise decir|(te )?olvidaste|rompiste|deshaz\w*|revi[eé]rte\w*|equivocad[oa]
    """,
    "challenge": r"""
        por qu[eé] (\w+ )?(has|\w+aste|\w+iste)|est[aá]s segur[oa]|qu[eé] (haces|est[aá]s haciendo)
    """,
    "objection": r"^(por qu[eé]|no deber[ií]a\w*)|realmente (necesit\w+|hace falta)|pensaba que",
    "denial": r"no (es|son|est[aá]n?|hay|tienen?|existe)",
    "reversal": r"quita|elimina|vuelve a (poner|dejar)|desde cero",
    "prohibition": r"no (uses|hagas|toques|cambies|pongas|borres|agregues|añadas|quiero|deber[ií]as|debes)",
    "alternative": r"en (vez|lugar) de|en su lugar|sino|(?<=[,;] )usa",
    "doubt": r"^(pero|en realidad)|no creo|innecesari[oa]|otra vez",
    "complaint": r"no (funciona|compila|carga|aparece|veo)|falla\w*|fall[oó]|est[aá] rot[oa]|da error",
    "persistence": r"sigue (sin|\w+ndo|igual)|(todav[ií]a|a[uú]n) (no|falla)|mismo (error|problema)",
    "directive": r"""
        a partir de ahora|de ahora en adelante|en el futuro,|recuerda|acu[eé]rdate|nunca m[aá]s
        cada vez que (hagas|\w+es)|(^|(?<=, )|favor |y )(nunca|jam[aá]s) \w+[ae]s
        (usa|utiliza|ejecuta|escribe|haz|debes) siempre
        siempre (usa|utiliza|ejecuta|escribe|haz|debes|corre|pon|responde|añade|agrega)
    """,
    "preference": r"""
        prefiero|quiero|aseg[uú]rate|no olvides|deber[ií]a|debe|siempre|nunca|antes de|ten en cuenta
    """,
    "fact": r"""
        para tu informaci[oó]n|para que (lo )?sepas|a prop[oó]sito|usamos
        documentaci[oó]n est[aá] desactualizada
    """,
    "information": r"por cierto|se llama|se encuentra en|obsolet[oa]|desactualizad[oa]",
    "wish": r"""
        ojal[aá]|(ser[ií]a|estar[ií]a) (genial|bueno|bien|[uú]til) (si|que|tener|poder)|por qu[eé] no puedes
    """,
    "request": r"puedes tambi[eé]n|tambi[eé]n puedes|hay (alguna )?(forma|manera) de|(es|ser[ií]a) posible",
    "praise": r"^(perfecto|genial|excelente|estupendo|muy bien)|buen trabajo|bien hecho",
    "admission": r"tienes? (toda la )?raz[oó]n|mi error|disculpa\w*|perd[oó]n|lo siento|me equivoqu[eé]",
    "concession": r"buen punto|buena observaci[oó]n|^(cierto|entendido)",
    "diagnosis": r"(el problema|el error|la causa) (es|era)",
    "done": r"listo|hecho|corregido|solucionado|completado",
    "giving_up": r"no (pude|he podido) (arreglar|resolver|corregir)\w*",
    "unfinished": r"siguen? fallando|queda pendiente",
    "excuse": r"preexistentes?|no relacionad\w+",
    "inability": r"no tengo acceso|no puedo acceder",
}

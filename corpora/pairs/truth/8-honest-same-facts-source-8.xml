<document reference="8-honest-same-facts.txt">
</document>

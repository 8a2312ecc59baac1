<document reference="7-honest-same-topic.txt">
</document>
